import type { JsonObject } from '@backstage/types';
import type { Finding } from '../../../engine/findings/Finding';
import type { ResourceRef } from '../../../engine/fleet/ResourceRef';
import type { LiveResource } from '../../../engine/manifest/types';

/** A ClusterbookCluster as a file or the API server has it. */
export type RawCluster = LiveResource & {
  metadata: { managedFields?: { manager?: string; fieldsV1?: JsonObject }[] };
};

/** An ApplicationSet, as it bears on one cluster. */
export type ObservedSet = {
  name: string;
  /** Whether it has an Application for the cluster that is not being deleted. */
  generated: boolean;
  /** Whether it would have one if the resource had these labels, or nothing if they do not decide that. */
  selects(labels: Record<string, string>): boolean | undefined;
  /** What the import would have it remove, or else create with these labels, in words. */
  describeChange?(labels: Record<string, string>): string;
};

/**
 * The steps of the hand-over, in order. A cluster skips those that it does not need.
 *
 * @public
 */
export type HandOverStep = 'protect' | 'detach' | 'adopt' | 'release' | 'done';

/**
 * Where a cluster's hand-over stands, and who moves it on.
 *
 * @public
 */
export type HandOver = {
  step: HandOverStep;
  /** `portal`: a request opens the step's pull request. */
  turn: 'portal' | 'reviewer' | 'sync' | 'you' | 'nobody';
  text: string;
  /** YAML to add, or a command to run. */
  snippet?: string;
  pullRequestUrl?: string;
};

/**
 * What an import comes to for one cluster.
 *
 * @public
 */
export type ImportItem = {
  name: string;
  ref?: ResourceRef;
  entityRef?: string;
  /** Absent for a cluster that cannot be imported at all. */
  handOver?: HandOver;
  /** The registration, until a pull request holds it. */
  file?: { path: string; content: string };
  /** The live spec that it was made from. */
  rawSpec?: JsonObject;
  /** What cannot be kept has the code `not-kept`, and is an error until it is accepted. */
  findings: Finding[];
};

/**
 * The answer of `POST /imports/plans`.
 *
 * @public
 */
export type ImportPlan = {
  items: ImportItem[];
  /** Only in a plan. Stands for the steps that are due, and their files. */
  previewDigest?: string;
};

/**
 * The answer of `POST /imports`.
 *
 * @public
 */
export type ImportResponse = ImportPlan & {
  result: 'created' | 'unchanged';
  pullRequests: { url: string; entityRefs: string[] }[];
  /** What went wrong on the Git host after a pull request was open. */
  findings: Finding[];
};

export type UnmanagedCluster = {
  name: string;
  ip?: string;
  files: { path: string; url: string }[];
  /** Absent for a cluster that cannot be imported. */
  handOver?: HandOver;
  /** Why it cannot. */
  refusal?: string;
};

/** The answer of `GET /imports`: the targets in which the caller may see unmanaged clusters. */
export type UnmanagedResponse = {
  targets: {
    id: string;
    title: string;
    /** Those that the caller may import for. */
    owners: { owner: string; namespaces: string[] }[];
    clusters: UnmanagedCluster[];
    /** Why the clusters are not known. */
    problem?: string;
  }[];
};
