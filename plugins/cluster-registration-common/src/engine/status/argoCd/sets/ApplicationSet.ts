import type { Installation } from './readInstallation';

/** One requirement of a label selector. `matchLabels` are written as `In`. */
export type Requirement = { key: string; operator: string; values: string[] };

export type ClusterSelection = {
  selector: Requirement[];
  /** Templates, for `values.…`. */
  values: Record<string, string>;
};

/** A top-level generator that yields for each cluster that it selects. */
export type ClusterGenerator = ClusterSelection & {
  /** Whether a selected cluster may get nothing, as from a matrix with Git. */
  optional: boolean;
  /** The later generators of a merge, which replace values. */
  overrides: ClusterSelection[];
};

/** Parameters by their dotted keys, such as `values.version`. */
export type Params = Record<string, string>;

/** A generator with all that decides which Applications it yields. A value that does not bear on that is not kept. */
export type GeneratorNode = {
  /** The selector beside it, on its parameters. */
  filter: Requirement[];
} & (
  | { type: 'clusters'; selector: Requirement[]; values: Params; flat: boolean }
  | { type: 'list'; elements: Params[] }
  | { type: 'matrix'; parts: GeneratorNode[] }
  | { type: 'merge'; parts: GeneratorNode[]; keys: string[] }
  /** Only Argo CD can run it, as with `git` or `plugin`. */
  | { type: 'external'; name: string }
);

/** What decides which Applications a set has. */
export type Generation = {
  /** The top-level generators, each with the template of its Applications' names. */
  roots: { node: GeneratorNode; name: string }[];
  /** Every placeholder that bears on it. */
  reads: string;
  /** The labels and annotations without which its template may fail, by `missingkey=error`. */
  requires: { map: 'labels' | 'annotations'; key: string }[];
  /** Why nothing can be said of it, for any cluster. */
  flaw?: string;
};

/** The lines of one string in the template's spec that depend on the cluster's labels or annotations. */
export type TemplatedField = { path: string[]; lines: string[] };

/** What the portal keeps of an ApplicationSet. Of its Helm values, that is only the lines with a placeholder. */
export type ApplicationSet = {
  metadata: { name: string; namespace?: string };
  goTemplate: boolean;
  generators: ClusterGenerator[];
  /** The templates of its Applications' fields. */
  template: { name: string; project: string; cluster: string; server: string };
  fields: TemplatedField[];
  /** Whether labels or annotations may have an effect that `fields` do not show. */
  opaque: boolean;
  /** Every placeholder that reads a label or an annotation, and the keys that choose its values. */
  reads: string;
  /** Whether the template uses the cluster's address anywhere. */
  readsServer: boolean;
  /** Whether it deletes the Application of a cluster that it no longer selects. */
  deletes: boolean;
  /** Whether an Application's resources stay when the Application goes. */
  preservesResources: boolean;
  /** What becomes of an Application's resources when it goes, by that and by the template's finalizers. */
  workloads: 'deleted' | 'left' | 'unknown';
  /** Whether it changes an Application that exists. */
  updates: boolean;
  generation: Generation;
  installation: Installation;
  /** Its `ErrorOccurred` condition. The message may be about any cluster. */
  error?: { reason?: string; missingProject?: string; more: boolean };
};
