import type { ResourceRef } from '../fleet/ResourceRef';
import type { ResourceType } from '../manifest/types';
import type { GroupResource } from './rights';

/** What each of the doctor's checks is about, by its id. */
export const DOCTOR_CHECKS = {
  targets: 'Targets',
  templates: 'Templates in the catalog',
  entities: 'Entities in the catalog',
  actions: 'Scaffolder actions',
  audit: 'Scaffolder audit log',
  profiles: 'Configured profiles',
  access: 'Who has access',
  'git-branch': 'Base branch',
  'git-write': 'Git token can write',
  'git-rules': 'Branch rules',
  'git-files': 'Files can be read',
  'git-duplicates': 'One file for each resource',
  'git-layout': 'Files in the folders of their values',
  'entity-values': 'Values for entities and the Access section',
  definition: 'Kind is installed',
  composition: 'Composition',
  environment: 'Default environment',
  requirements: 'What it builds on',
  'backend-reads': 'Backend can read',
  'backend-explains': 'Backend can explain',
  'argocd-reads': 'Backend can check components',
  components: 'Catalogue agrees with the ApplicationSets',
  'backend-confined': 'Backend is confined',
  'dry-run-works': 'Dry runs are allowed',
  'dry-run-confined': 'Dry-run identity is confined',
  viewers: 'Cards can watch',
  'proxy-reads': 'Proxy can read',
  'proxy-streams': 'Proxy streams',
  'proxy-confined': 'Proxy is confined',
} as const;

export type DoctorCheck = {
  id: keyof typeof DOCTOR_CHECKS;
  /** The kind, file or resource, where a check runs once for each. */
  subject?: string;
  outcome: 'passed' | 'warning' | 'failed' | 'not-run';
  message: string;
  /** What to do. Every outcome but `passed` has one. */
  fix?: string;
};

/** What a client needs in order to check the Kubernetes proxy on its own way there. */
export type DoctorProxy = {
  cluster: string;
  /** The served ones. The proxy's own account must not read them. */
  kinds: ResourceType[];
  /** Nor these, which the backend does not show to everyone either. */
  otherKinds: GroupResource[];
  namespaces: string[];
  /** Those of the namespaces that are teams'. */
  teams: string[];
  /** What to get a token for, and watch. Absent if no card would. */
  watch?: { ref: ResourceRef; type: ResourceType };
};

/** `GET /doctor`, optionally with `target`. */
export type DoctorResponse = {
  /** Those of the portal as a whole. */
  checks: DoctorCheck[];
  targets: {
    id: string;
    title: string;
    checks: DoctorCheck[];
    proxy: DoctorProxy;
  }[];
};

/** Sends a request to an API server, as one identity. */
export type KubernetesFetch = (
  path: string,
  init: {
    signal: AbortSignal;
    method?: string;
    headers?: Record<string, string>;
    body?: string;
  },
) => Promise<Response>;
