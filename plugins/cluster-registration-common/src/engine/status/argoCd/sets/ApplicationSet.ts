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
  /** Its `ErrorOccurred` condition. The message may be about any cluster. */
  error?: { reason?: string; missingProject?: string; more: boolean };
};
