import type { JsonObject } from '@backstage/types';
import type { Fault } from './FaultProxy';

export type TestHost = {
  name: 'Gitea' | 'GitHub' | 'GitLab';
  start(): Promise<RunningHost>;
};

/** The calls that a test can name without knowing the host. `commit` is the call that moves the branch. */
export type CallKind =
  | 'head'
  | 'tree'
  | 'archive'
  | 'compare'
  | 'readFile'
  | 'commit'
  | 'listPullRequests'
  | 'openPullRequest'
  | 'editPullRequest';

export type RunningHost = {
  /** The value of the `integrations` key. */
  integrations: JsonObject;
  token: string;
  /** A user who may review. */
  reviewer: string;
  /** On Gitea only: that user's, who may write but is no administrator. */
  reviewerToken?: string;
  /** `METHOD /path?query → status` of each call that the product made. Empty it to count afresh. */
  calls: string[];
  /** Has a README and these files on `main`. */
  createRepository(files?: Files): Promise<TestRepository>;
  /** A RegExp is matched against `METHOD /path?query`, decoded. A read is tried twice after a 502, 503, 504 or `drop`. */
  failNext(call: CallKind | RegExp, fault: Fault, times?: number): void;
  clearFaults(): void;
  /** Throws if a call or a reply broke the host's API description. */
  stop(): Promise<void>;
};

/** Content by path. Null deletes a file. */
export type Files = Record<
  string,
  string | Buffer | { link: string } | { submodule: string } | null
>;

export type PersonsCommit = {
  files: Files;
  message?: string;
  /** `main` by default. */
  branch?: string;
  /** Creates this branch from `branch`, and commits there. */
  newBranch?: string;
  /** On Gitea only: a commit made earlier, to be the second parent. */
  merging?: string;
};

export type TestPullRequest = {
  number: number;
  title: string;
  body: string;
  branch: string;
  state: 'open' | 'closed' | 'merged';
  draft: boolean;
  labels: string[];
  reviewers: string[];
};

export type TestCheck = {
  name: string;
  state: 'pending' | 'success' | 'failure';
  url?: string;
  /** On GitHub: a run in a suite of its own, which ended like this. */
  run?: { conclusion: string; at: Date };
};

/** They are about `main`, but for the patterns. */
export type TestRules = {
  upToDate?: boolean;
  requiredChecks?: string[];
  onlySquash?: boolean;
  /** The portal's account may not merge. */
  othersMerge?: boolean;
  /** Nobody may push to the branches under this folder. */
  lockedFolder?: string;
  /** Gitea has neither. */
  branchPattern?: string;
  messagePattern?: string;
  /** GitHub's token is a fine-grained one. */
  fineGrained?: boolean;
};

/** What people do and see in a repository. None of it counts as a call, or meets a fault. */
export type TestRepository = {
  url: string;
  /** Returns the commit's id. */
  commit(commit: PersonsCommit): Promise<string>;
  forcePush(branch: string, commit: string): Promise<void>;
  /** Replaces the history of `main` with one commit, which has no parent unless given one. */
  squashHistory(onto?: string): Promise<void>;
  readFile(path: string, branch?: string): Promise<string | undefined>;
  deleteBranch(branch: string): Promise<void>;
  branches(): Promise<string[]>;
  /** The messages of a branch's commits along first parents, trimmed, newest first. */
  log(branch: string): Promise<string[]>;
  createLabel(name: string): Promise<void>;
  /** From now on a merge into `main` takes an approval. */
  requireApproval(): Promise<void>;
  /** Each host takes those that it has. Call it once. */
  setRules(rules: TestRules): Promise<void>;

  /** Opens one into `main`, and returns its number. */
  openPullRequest(branch: string): Promise<number>;
  openFromFork(branch: string, files: Files, message?: string): Promise<number>;
  /** In any state, the lowest number first. */
  pullRequests(): Promise<TestPullRequest[]>;
  approve(number: number): Promise<void>;
  merge(number: number): Promise<void>;
  /** Makes one commit of it, whose message is only the title. */
  squash(number: number): Promise<void>;
  reportCheck(commit: string, check: TestCheck): Promise<void>;
  close(number: number): Promise<void>;
};
