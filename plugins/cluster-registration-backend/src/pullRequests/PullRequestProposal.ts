import type {
  FleetEntry,
  Proposal,
  ResourceRef,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import type {
  Commit,
  PullRequestText,
} from '@cluster-registration/backstage-plugin-cluster-registration-node/alpha';
import type { Caller } from '../auth/Caller';
import type { Target } from '../registry/Target';

/** One commit, made from what the index last read. It has at least one file. */
export type PullRequestContent = PullRequestText & { files: Commit['files'] };

/**
 * A new resource competes for its name with pull requests from any branch, so
 * those are looked up in the index. Asking again with other values updates it.
 */
export type NewResource = {
  file: { path: string; content: string };
  /** The entries that hold its name in this target, as the index has them now. */
  claimants(): FleetEntry[];
  /** The pull request that the plan found for it. */
  open?: Proposal;
  /** Whether the values that are asked for now belong at another path than `open` has. */
  isMoved?: boolean;
  /** The numbers of all pull requests that were open when the plan was made. */
  known: Set<number>;
  /** Whether a new pull request in place of `open` would pass the checks. */
  isReplaceable(): boolean;
};

export type PullRequestProposal = {
  target: Target;
  caller: Caller;
  /** Without the target's prefix, or a counter. Proposals with one name want the same. */
  branchName: string;
  /** The resources that `content` is about. */
  refs: ResourceRef[];
  /** Absent when the plan found that nothing has to be committed. */
  content?: PullRequestContent;
  newResource?: NewResource;
  /** Whether an open pull request below this number rules out an edit, as the index has them now. */
  isOvertaken?(number: number): boolean;
  /** The number of a pull request that has these edits already, and stays as it is. */
  keep?: number;
};
