import type {
  ArgoCdCause,
  ComponentState,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';

/** Why an Application is not healthy. */
export type Trouble = {
  state: Exclude<ComponentState, 'Healthy'>;
  cause: ArgoCdCause;
  message?: string;
  /** As Argo CD has it. */
  since?: string;
  /** Set if the status is still about an earlier spec. */
  behind?: true;
  /** When a sync last failed that Argo CD will try again. */
  attemptedAt?: string;
  /** Of the last sync, if that failed. */
  revision?: string;
  /** The first few resources that were refused. */
  refused?: {
    kind: string;
    namespace?: string;
    name: string;
    message?: string;
  }[];
};

/** What the portal keeps of an Application. There may be 100,000, and none holds a Helm value. */
export type Application = {
  metadata: { name: string; namespace?: string };
  project?: string;
  /** Its destination has one of these. Neither is kept for Argo CD's own cluster. */
  cluster?: string;
  server?: string;
  /** The ApplicationSet that owns it, which is in its namespace. */
  set?: string;
  /** The name of the Application whose tracking id it has. */
  trackedBy?: string;
  /** The Applications among its resources, each as `namespace/name`. */
  children?: string[];
  makesProject?: true;
  deleting?: true;
  /** Whether a finalizer has its resources deleted with it. */
  cascades?: true;
  /** The Git folders that it syncs, as `folderKey` writes them. */
  folders?: string[];
  version?: string;
  /** Whether that is a Helm chart's. */
  chart?: true;
  /** Whether Argo CD could compare it with its destination. */
  compared?: true;
  trouble?: Trouble;
  /** Changes with its spec. */
  specHash: number;
  /** Of the lines that its set's template fills in, as `hashLines` gives them. */
  lineHashes?: number[];
};

export function keyOf({ metadata }: Pick<Application, 'metadata'>): string {
  return `${metadata.namespace}/${metadata.name}`;
}
