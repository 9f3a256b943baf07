import type { StatusRules } from '../profile/hooks/StatusRules';
import type { StatusInput } from './Evidence';
import { healthOf, latestOf } from './healthOf';
import type { PullRequestLink } from './pullRequests';
import type { Summary } from './types';

/** How a resource's file came into Git, as far as the host can say. */
export type Origin = {
  /** Absent for a file that was pushed without one. */
  pullRequest?: PullRequestLink;
  openedAt?: string;
  mergedAt?: string;
};

export type TimelineStep = {
  id: 'opened' | 'merged' | 'synced' | 'ready' | 'components';
  /**
   * `skipped` is for a resource that came without a pull request, or without Git.
   * `unknown` is for one whose history has not been read, or went with its file.
   */
  state: 'done' | 'skipped' | 'unknown' | 'current' | 'blocked' | 'pending';
  /** When it was done, if that is known. */
  at?: string;
  pullRequest?: PullRequestLink;
};

/** A resource's way from its first pull request to being ready. Four steps, and a fifth where Argo CD is read, until it is decommissioned. */
export function timeline(
  { proposed, merged, live, noFile, argoCd }: StatusInput,
  rules: StatusRules,
  summary: Summary,
  origin?: Origin,
): TimelineStep[] {
  const { pullRequest, openedAt, mergedAt } = origin ?? {};
  const health = healthOf(live, rules);
  const deleting = Boolean(live?.metadata.deletionTimestamp);
  const opened = merged ? Boolean(pullRequest) : proposed;
  const historyUnknown = merged ? !origin : deleting || noFile === 'removed';
  const steps: (Omit<TimelineStep, 'state'> & { done: boolean })[] = [
    { id: 'opened', done: opened, at: openedAt, pullRequest },
    { id: 'merged', done: merged, at: mergedAt },
    { id: 'synced', done: Boolean(live), at: live?.metadata.creationTimestamp },
    {
      id: 'ready',
      done: health.length
        ? health.every(({ status }) => status === 'True')
        : Boolean(live) &&
          (rules.reports === 'nothing' || Boolean(summary.unverified)),
      at: latestOf(health.map(each => each.lastTransitionTime)),
    },
  ];
  if ((argoCd || summary.registered) && summary.phase !== 'Decommissioning') {
    // What blocks it may have nothing to do with its components.
    const unaffected =
      summary.phase === 'Blocked' &&
      !summary.registered &&
      steps[3].done &&
      argoCd?.components.every(({ state }) => state === 'Healthy');
    const done = summary.phase === 'Ready' || Boolean(unaffected);
    steps.push({ id: 'components', done });
  }
  const next = steps.map(({ done }) => done).lastIndexOf(true) + 1;
  const underWay = summary.phase === 'Blocked' ? 'blocked' : 'current';
  return steps.map(({ done, ...step }, index) => {
    if (done) {
      return { ...step, state: 'done' };
    }
    // With its pull request open, a resource that is live is likely ahead of our view of Git.
    if (index < next && step.id === 'merged' && proposed) {
      return { id: step.id, state: 'pending' };
    }
    if (index < next) {
      return { id: step.id, state: historyUnknown ? 'unknown' : 'skipped' };
    }
    const moving = index === next && !deleting;
    return { id: step.id, state: moving ? underWay : 'pending' };
  });
}
