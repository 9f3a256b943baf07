/** An owner that the requester may act for, and where. */
export type Grant = {
  owner: string;
  namespaces: string[];
  /** Further Secrets that it may name, as `<namespace>/<name>` with `*` for any text. */
  secrets: string[];
  /** The only environments that it may use. Without a list, any whose values it may have. */
  environments?: string[];
  /** The only provider configs that it may use. Without a list, those of the default environment and of `environments`. */
  providerConfigs?: string[];
  /** Whether it may set privileged labels, and use a profile's other powers. */
  privileged: boolean;
};

/** A target as one requester may use it. */
export type TargetView = {
  id: string;
  title: string;
  /** With placeholders for a resource's reference, labels and fields. */
  pathTemplate: string;
  grants: Grant[];
  /** As `key=value`, or `key` for any value but `false`. `*` stands for any text. */
  privilegedLabels: string[];
  /** The patterns of Secrets that are set aside for some team. */
  reservedSecrets: string[];
  help?: string;
};
