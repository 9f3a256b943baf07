import type { PullRequestLink } from '@cluster-registration/backstage-plugin-cluster-registration-common';

/**
 * A pull request, or a merge request.
 *
 * @alpha
 */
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

/**
 * An item of `listLatest`.
 *
 * @alpha
 */
export type LatestPullRequest = {
  pull: PullRequest;
  /** The branch that it goes to. */
  base: string;
  updatedAt: string;
};

/**
 * A pull request that was merged.
 *
 * @alpha
 */
export type Merge = PullRequestLink & {
  openedAt: string;
  mergedAt: string;
  /** The account on the Git host, if it still exists. */
  openedBy?: string;
  /** The last commit of its branch, which the host keeps after a squash. */
  headCommit: string;
  /** The commit that the host made of it. */
  mergeCommit?: string;
  fromFork: boolean;
};

/**
 * A commit in a file's history.
 *
 * @alpha
 */
export type FileCommit = {
  id: string;
  url: string;
  parents: string[];
  message: string;
  /** The account's name where the host knows one, else the name in the commit. */
  author: string;
  committedAt: string;
};

/**
 * A commit status, or a CI job.
 *
 * @alpha
 */
export type Check = {
  name: string;
  url?: string | null;
  /** `unknown` stands for checks that we may not read. */
  state: 'running' | 'passed' | 'failed' | 'unknown';
};

/**
 * How a pull request's commits reach the base branch.
 *
 * @alpha
 */
export type MergeMethod = 'merge' | 'squash' | 'rebase';

/**
 * What the portal would write, for a host to try its rules on.
 *
 * @alpha
 */
export type SampleRequest = {
  /** One for each flow. */
  branches: string[];
  message: string;
  path: string;
  mergeMethod?: MergeMethod;
};

/**
 * What one of a repository's rules means for the portal, in sentences for the doctor.
 *
 * @alpha
 */
export type BranchRule = {
  effect: 'stops-requests' | 'stops-auto-merge' | 'undecided' | 'delays';
  text: string;
  fix?: string;
};

/**
 * The body is Markdown.
 *
 * @alpha
 */
export type PullRequestText = { title: string; body: string };

/**
 * What a pull request is opened with.
 *
 * @alpha
 */
export type NewPullRequest = PullRequestText & { draft?: boolean };

/**
 * Whether a file over 8 MiB is an error, or is given without its bytes.
 *
 * @alpha
 */
export type Oversized = 'throw' | 'empty';

/**
 * A file at one commit. `blob` is Git's id for its content.
 *
 * @alpha
 */
export type GitFile = {
  blob: string;
  bytes: Uint8Array;
  /** Why `bytes` is not its content. A symbolic link's bytes are its target, and the others have none. */
  opaque?: 'link' | 'submodule' | 'oversized';
};

/**
 * A line of `git ls-tree`.
 *
 * @alpha
 */
export type TreeEntry = {
  path: string;
  type: string;
  mode: string;
  sha: string;
};

/**
 * A folder that exists. Its path is empty or ends in a slash; the root has no `tree`.
 *
 * @alpha
 */
export type Folder = { commit: string; path: string; tree?: string };

/**
 * A commit to make: all of its files, or none.
 *
 * @alpha
 */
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
 * A file's pages on the host's site.
 *
 * @alpha
 */
export type FilePage = 'view' | 'edit' | 'history';

/**
 * Files, commits and branches.
 *
 * @alpha
 */
export interface GitRepository {
  /** The address of its web page. */
  readonly url: string;

  /** For a host where two equal commits at once can both succeed in creating one branch. */
  readonly sharesNewBranches?: boolean;

  /** The commit at the tip of a branch, if that exists. */
  headOf(branch: string): Promise<string | undefined>;
  /** Only for a host that can have a branch in Git, and yet be unable to commit to it or merge it. */
  knowsBranch?(branch: string): Promise<boolean>;
  /** With paths from the repository's root. */
  readTree(folder: Folder, recursive: boolean): Promise<TreeEntry[]>;
  /** For a few files. Leaves out the paths that do not exist. */
  fetchFiles(
    commit: string,
    paths: string[],
    oversized: Oversized,
  ): Promise<Map<string, GitFile>>;
  /** A tar.gz with one top folder. It may hold more than `folder`, and less: it is checked against the tree. */
  archive(commit: string, folder: string): AsyncIterable<Uint8Array>;
  /** Every path that may differ. Answers nothing when the host cannot name them all. */
  changedBetween(from: string, to: string): Promise<string[] | undefined>;
  /**
   * The commits that `commit` has and `base` lacks, whether or not the two share any.
   * At least the newest 50, in any order. `base` is a branch or a commit.
   */
  commitsBeyond(
    base: string,
    commit: string,
  ): Promise<Pick<FileCommit, 'id' | 'parents' | 'message'>[]>;
  /** The commits that changed a file, the newest first. `limit` is at most 50. */
  fileHistory(
    commit: string,
    path: string,
    limit: number,
  ): Promise<FileCommit[]>;
  /** `conflict` when the branch to create exists, or a file is not as expected. */
  commit(commit: Commit): Promise<'committed' | 'conflict'>;
  /** Throws unless we may create branches. Changes nothing. `head` is the commit of `base`. */
  probeWrite(base: string, head: string): Promise<void>;
  /** Where people see a file. */
  pageUrl(page: FilePage, branch: string, path: string): string;
}

/**
 * The pull requests of one repository.
 *
 * @alpha
 */
export interface GitPullRequests {
  /** Each once, the lowest number first. */
  listOpen(base: string): Promise<PullRequest[]>;
  /** In one call: of any state and base, the latest first. */
  listLatest(
    by: 'created' | 'updated',
    limit: number,
  ): Promise<LatestPullRequest[]>;
  /** A pull request from this branch, open or not. */
  findByBranch(base: string, branch: string): Promise<PullRequest | undefined>;
  /** The pull request that brought a commit into `base`. */
  findMerge(base: string, commit: string): Promise<Merge | undefined>;
  /**
   * Throws when the host cannot name them all. Given a `folder`, it may leave out a change
   * of a file's type where all the other paths are outside it, if that spares a call.
   */
  changedPaths(pull: PullRequest, folder?: string): Promise<string[]>;
  /** `behind` only if a rule wants it up to date, and `unknown` while the host has not decided. */
  mergeabilityOf(
    pull: PullRequest,
  ): Promise<'clean' | 'behind' | 'conflict' | 'unknown'>;
  /** Merges the base into its branch. Only for a host that can do so without rewriting the branch. */
  updateBranch?(pull: PullRequest): Promise<void>;
  /** For the doctor. Changes nothing. */
  rulesOf?(base: string, sample: SampleRequest): Promise<BranchRule[]>;
  /** The latest result of each check of `pull.headCommit`. Where the rules require some, no other may count as failed. */
  checksOf(pull: PullRequest): Promise<Check[]>;
  /** Answers nothing when the branch has one already. */
  open(
    base: string,
    branch: string,
    text: NewPullRequest,
  ): Promise<PullRequest | undefined>;
  /** Its description, as it is now. */
  bodyOf(number: number): Promise<string>;
  /** The title never changes, as two of the hosts mark a draft in it. */
  updateBody(number: number, body: string): Promise<void>;
  /** Keeps the labels that it has. */
  addLabels(number: number, labels: string[]): Promise<void>;
  /** `name` is a user's, or `org/team`. */
  requestReview(number: number, name: string): Promise<void>;
  /**
   * Has the host merge `pull.headCommit` once its own checks and approvals
   * pass, or now if nothing stands in the way. Harmless when repeated.
   */
  enableAutoMerge(pull: PullRequest, method?: MergeMethod): Promise<void>;
  /** Leaves its branch. */
  close(number: number): Promise<void>;
  /** Throws unless we may open pull requests. Changes nothing. */
  probeWrite(base: string): Promise<void>;
}

/**
 * A method of either half answers "nothing" only when the host said so.
 * Any other trouble throws, an outage as a `ServiceUnavailableError`.
 *
 * @alpha
 */
export type GitHost = {
  repository: GitRepository;
  pullRequests: GitPullRequests;
};
