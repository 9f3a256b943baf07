import {
  type ChangePlan,
  type ChangeRequest,
  type PlannedChange,
  UNREAD_PULL_REQUEST,
  formatErrors,
  formatFinding,
  gather,
  isMergeBlocker,
  someNames,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { failure } from '../CliError';
import { oneLine } from '../output/printable';
import type { Terminal } from '../output/Terminal';
import type { Portal } from '../portal/Portal';
import { askForPlan } from './askForPlan';

// A Git host can take a moment to list a new pull request.
const ABSENCE_MS = 15_000;

const WAVES_HELD =
  'No further wave is opened. To go on, mend that and run this again, or leave it out with --except.';

const isBlocked = ({ rollout }: PlannedChange): boolean =>
  rollout?.state === 'blocked';

const isLost = ({ rollout, pullRequest }: PlannedChange): boolean =>
  !rollout && !pullRequest;

function isUnderWay({ items }: ChangePlan): boolean {
  return (
    items.some(({ rollout }) => rollout?.state !== 'ready') &&
    !items.some(item => isBlocked(item) || isLost(item))
  );
}

function stateOf({ rollout, pullRequest, findings }: PlannedChange): string {
  if (pullRequest) {
    const blockers = findings.filter(isMergeBlocker).map(formatFinding);
    return blockers.join(' ') || `${pullRequest.url} is not merged yet.`;
  }
  return (
    rollout?.text ??
    (formatErrors(findings) ||
      'The change is neither in Git nor proposed: its pull request was closed, or it was reverted.')
  );
}

function describe(items: PlannedChange[]): string {
  return gather(items, item => [stateOf(item)])
    .map(({ value, names }) => oneLine(`${someNames(names)}: ${value}`))
    .join('\n');
}

/** Returns once these resources run with the change, and have reached the request's goal. */
export async function waitForRollout(
  resources: string[],
  { patch, owner, waitFor, waveSize }: ChangeRequest,
  portal: Portal,
  terminal: Terminal,
): Promise<void> {
  let state = 'not known.';
  let lostSince: number | undefined;
  const request = { resources, patch, owner, waitFor };
  await portal.poll(
    async () => {
      const known = await askForPlan(portal, request, 'followChange');
      // Only what would end the wait is worth a look at Git.
      const { items, findings } = isUnderWay(known)
        ? known
        : await askForPlan(portal, request);
      const unread = findings.find(({ code }) => code === UNREAD_PULL_REQUEST);
      const blocked = items.filter(isBlocked);
      const lost = unread ? [] : items.filter(isLost);
      lostSince = lost.length ? (lostSince ?? Date.now()) : undefined;
      if (blocked.length || Date.now() - (lostSince ?? Infinity) > ABSENCE_MS) {
        const held = waveSize && blocked.length ? [WAVES_HELD] : [];
        throw failure([describe([...blocked, ...lost]), ...held].join('\n'));
      }
      const waiting = items.filter(item => item.rollout?.state !== 'ready');
      const text =
        unread && items.some(isLost)
          ? oneLine(unread.message)
          : describe(waiting.length ? waiting : items);
      if (text !== state) {
        terminal.report(text);
      }
      state = text;
      return waiting.length ? undefined : true;
    },
    () => `The last state was: ${state}`,
  );
}
