import { describeUnread, isOutage } from './argoCd/states';
import type { ArgoCdUnread } from './argoCd/types';
import { isSettled } from './shownPhase';
import type { Summary } from './types';

/** What a wait, or a wave, can be for. Without one, it is `healthy` where Argo CD is read. */
export const WAIT_GOALS = ['healthy', 'registered'] as const;

export type WaitGoal = (typeof WAIT_GOALS)[number];

/** Whether it has come as far as is asked, or as the portal can see. */
export function hasReached(
  summary: Summary,
  goal: WaitGoal | undefined,
): boolean {
  return (
    isSettled(summary) || (goal === 'registered' && Boolean(summary.registered))
  );
}

/** Why a goal that was asked for by name can never be seen to be reached. An outage is no such reason. */
export function whyUnverifiable(
  goal: WaitGoal | undefined,
  unread: ArgoCdUnread | undefined,
): string | undefined {
  return goal === 'healthy' && unread && !isOutage(unread)
    ? `Whether its components are healthy cannot be told: ${describeUnread(unread)}.`
    : undefined;
}
