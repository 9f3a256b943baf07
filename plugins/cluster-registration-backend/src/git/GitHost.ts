export type PullRequest = {
  number: number;
  url: string;
  open: boolean;
  branch: string;
  headCommit: string;
  baseCommit: string;
  /** Whether its branch is in another repository, where we cannot write. */
  fromFork: boolean;
};

export type PullRequestText = { title: string; body: string };

export type GitFile = { blob: string; bytes: Uint8Array };

export type Commit = {
  branch: string;
  /** Creates `branch` from this one, in the same step. */
  createFrom?: string;
  message: string;
  files: {
    path: string;
    content: string;
    /** The blob that is replaced. Absent for a new file. */
    replaces?: string;
  }[];
};

/**
 * One repository on a Git host. A method answers "nothing" only when the host
 * said so; any other trouble throws.
 */
export interface GitHost {
  headOf(branch: string): Promise<string | undefined>;
  /** The blob of every file under a folder, by path. */
  listFiles(commit: string, folder: string): Promise<Map<string, string>>;
  /** Leaves out the paths that do not exist. */
  readFiles(commit: string, paths: string[]): Promise<Map<string, GitFile>>;
  lastCommitMessage(commit: string, path: string): Promise<string | undefined>;
  /** `conflict` when the branch to create exists, or a file is not as expected. */
  commit(commit: Commit): Promise<'committed' | 'conflict'>;
  deleteBranch(branch: string): Promise<void>;

  listOpenPullRequests(base: string): Promise<PullRequest[]>;
  /** A pull request from this branch, open or not. */
  findPullRequest(
    base: string,
    branch: string,
  ): Promise<PullRequest | undefined>;
  changedPaths(pullRequest: PullRequest): Promise<string[]>;
  /** Answers nothing when the branch has one already. */
  openPullRequest(
    base: string,
    branch: string,
    text: PullRequestText,
  ): Promise<PullRequest | undefined>;
  updatePullRequest(number: number, text: PullRequestText): Promise<void>;
  closePullRequest(number: number): Promise<void>;

  fileUrls(branch: string, path: string): { url: string; editUrl: string };
}
