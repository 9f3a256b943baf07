import type { FieldChange } from '../engine/manifest/fields';
import type { PullRequestLink } from '../engine/status/pullRequests';

export type MergedPullRequest = PullRequestLink & {
  openedAt: string;
  mergedAt: string;
  /** The account on the Git host, if it still exists. */
  openedBy?: string;
};

/** What one commit did to one resource. */
export type HistoryEntry = {
  action: 'added' | 'changed' | 'moved';
  /** When it reached the base branch: the time of the merge, else of the commit. */
  at: string;
  /**
   * Who asked the portal for it, as the commit says. Anyone with write access
   * could say so, so show `author` beside it.
   */
  requester?: string;
  author: string;
  commit: { id: string; url: string; title: string };
  pullRequest?: MergedPullRequest;
  /** The file that it left, when it moved. */
  movedFrom?: string;
  fields: FieldChange[];
  /** How many more fields changed than are listed. */
  moreFields: number;
};

/** `GET /resources/:target/:profile/:namespace/:name/history`. */
export type HistoryResponse = {
  /** The newest first. Empty while the resource is not on the base branch. */
  entries: HistoryEntry[];
  /** False if there are older commits than those that were read. */
  complete: boolean;
  /** The file's whole history on the Git host. */
  url?: string;
};
