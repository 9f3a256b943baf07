export type PullEvidence = {
  number: number;
  state: 'open' | 'closed' | 'merged';
  branch: string;
  /** The commits that its branch adds, and their patches. */
  commits: string[];
  patches: string;
  /** What the branch adds in the end. */
  diff: string;
};

export type GitEvidence = {
  pulls: PullEvidence[];
  /** The text of each manifest on `main`, by path. */
  files: Map<string, string>;
};

/** Each map gives a cluster's address by its name. */
export type LiveEvidence = {
  registrations: Map<string, string | undefined>;
  clusterbookClusters: Map<string, string | undefined>;
  clusterbook: Map<string, string>;
  entities: Set<string>;
  /** The status of each scaffolder task, by id. */
  tasks: Map<string, string>;
};

/** What Gitea, the API server, clusterbook, the catalog and the scaffolder hold after a soak. */
export type Evidence = GitEvidence & LiveEvidence;
