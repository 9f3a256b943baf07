import type { ArgoCdUnread } from '../types';

/**
 * What becomes of the workloads of an Application that is removed.
 *
 * @public
 */
export type WorkloadFate = 'deleted' | 'partly-deleted' | 'left' | 'unknown';

/**
 * What one ApplicationSet does about one cluster.
 *
 * @public
 */
export type SetImpact = {
  set: string;
  /** The names of its Applications, as far as they are known. */
  applications: string[];
  /** Where they are, or may be, removed. */
  workloads?: WorkloadFate;
  /** What an undecided set may do, which is nothing if the change does not bear on it. A kept Application may be updated. */
  may?: ('create' | 'remove' | 'update')[];
  /** Why it is undecided, or what else a person should know. */
  reason?: string;
};

/**
 * What Argo CD will do about a cluster. A set that renames an Application is under both `created` and `removed`.
 *
 * @public
 */
export type Impact = Record<
  'created' | 'removed' | 'kept' | 'undecided',
  SetImpact[]
> & {
  /** Why Argo CD is not read. The lists are then empty, or by the sets that were last seen. */
  unread?: ArgoCdUnread;
};
