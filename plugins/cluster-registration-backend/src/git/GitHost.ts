import type {
  MergedPullRequest,
  PullRequestHealth,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';

export type PullRequest = {
  number: number;
  url: string;
  open: boolean;
  branch: string;
  headCommit: string;
  /** What `changedPaths` compares with. GitLab's lists give only the branch's name. */
  baseCommit: string;
  /** Whether its branch is in another repository, where we cannot write. */
  fromFork: boolean;
  openedAt: string;
};

export type Merge = MergedPullRequest & {
  /** The last commit of its branch, which the host keeps after a squash. */
  headCommit: string;
  /** The commit that the host made of it. */
  mergeCommit?: string;
  fromFork: boolean;
};

export type FileCommit = {
  id: string;
  url: string;
  parents: string[];
  message: string;
  /** The account's name where the host knows one, else the name in the commit. */
  author: string;
  committedAt: string;
};

export type Check = {
  name: string;
  url?: string | null;
  state: 'running' | 'passed' | 'failed';
};

export type PullRequestText = { title: string; body: string };

export type NewPullRequest = PullRequestText & { draft?: boolean };

export type Decoration = {
  labels: string[];
  /** User names, and `org/team` where the host has team reviewers. */
  reviewers: string[];
};

/** Whether a file past the size limit is an error, or is given without its bytes. */
export type Oversized = 'throw' | 'empty';

export type GitFile = {
  blob: string;
  bytes: Uint8Array;
  /** Why `bytes` is not its content. A symbolic link's bytes are its target, and the others have none. */
  opaque?: 'link' | 'submodule' | 'oversized';
};

export type TreeEntry = {
  path: string;
  type: string;
  mode: string;
  sha: string;
};

/** A folder that exists. Its path is empty or ends in a slash; the root has no `tree`. */
export type Folder = { commit: string; path: string; tree?: string };

export type Commit = {
  branch: string;
  /** Creates `branch` from this one, in the same step. */
  createFrom?: string;
  message: string;
  files: {
    path: string;
    /** Undefined deletes the file. */
    content: string | undefined;
    /** The blob that is replaced or deleted. Absent for a new file. */
    replaces?: string;
  }[];
};

/**
 * One repository on a Git host. A method answers "nothing" only when the host
 * said so; any other trouble throws.
 */
export interface GitHost {
  /** Its URL. */
  readonly repository: string;

  headOf(branch: string): Promise<string | undefined>;
  /** Whether a branch that Git has is one that the host can commit to and merge. */
  knowsBranch(branch: string): Promise<boolean>;
  /** Every file, link and submodule under a folder. */
  listFiles(commit: string, folder: string): Promise<TreeEntry[]>;
  /** Every file outside a folder, and perhaps those inside it. */
  listFilesBeside(commit: string, folder: string): Promise<TreeEntry[]>;
  /** Leaves out the paths that do not exist. Many files take no more calls than a few. */
  readFiles(
    commit: string,
    paths: string[],
    oversized?: Oversized,
  ): Promise<Map<string, GitFile>>;
  /** Like `readFiles`, but never from the archive. */
  readSingly(
    commit: string,
    paths: string[],
    oversized?: Oversized,
  ): Promise<Map<string, GitFile>>;
  /** The blob or tree of each direct child of a folder, by path. */
  listChildren(folder: Folder): Promise<Map<string, string>>;
  /** A tar.gz with one top folder. It may hold more than `folder`, and less: see `readFolder`. */
  archive(commit: string, folder: string): Promise<AsyncIterable<Uint8Array>>;
  /** Every path that may differ. Answers nothing when the host cannot name them all. */
  changedBetween(from: string, to: string): Promise<string[] | undefined>;
  lastCommitMessage(commit: string, path: string): Promise<string | undefined>;
  /** The commits that changed a file, the newest first. `limit` is at most 50. */
  fileHistory(
    commit: string,
    path: string,
    limit: number,
  ): Promise<FileCommit[]>;
  /** `conflict` when the branch to create exists, or a file is not as expected. */
  commit(commit: Commit): Promise<'committed' | 'conflict'>;
  deleteBranch(branch: string): Promise<void>;

  listOpenPullRequests(base: string): Promise<PullRequest[]>;
  /** A pull request from this branch, open or not. */
  findPullRequest(
    base: string,
    branch: string,
  ): Promise<PullRequest | undefined>;
  /** Throws when the host cannot name them all. */
  changedPaths(pullRequest: PullRequest): Promise<string[]>;
  mergeabilityOf(pull: PullRequest): Promise<PullRequestHealth['merge']>;
  /** The latest result of each check of `pull.headCommit`. */
  checksOf(pull: PullRequest): Promise<Check[]>;
  /** The pull request that brought a commit into `base`. */
  findMerge(base: string, commit: string): Promise<Merge | undefined>;
  /** Answers nothing when the branch has one already. */
  openPullRequest(
    base: string,
    branch: string,
    text: NewPullRequest,
  ): Promise<PullRequest | undefined>;
  /** The title never changes, as two of the hosts mark a draft in it. */
  updatePullRequest(number: number, body: string): Promise<void>;
  /** Never throws. Returns a sentence for each thing that it could not do. */
  decoratePullRequest(
    pull: PullRequest,
    decoration: Decoration,
  ): Promise<string[]>;
  /**
   * Has the host merge `pull.headCommit` once its own checks and approvals
   * pass, or now if nothing stands in the way. Harmless when repeated.
   */
  enableAutoMerge(pull: PullRequest): Promise<void>;
  closePullRequest(number: number): Promise<void>;
  /** Throws unless we may create branches and open pull requests. Changes nothing. */
  probeWrite(base: string, head: string): Promise<void>;

  fileUrls(branch: string, path: string): { url: string; editUrl: string };
  historyUrl(branch: string, path: string): string;
}
