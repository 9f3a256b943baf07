import {
  type ChangeRequest,
  type PlannedChange,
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

// A Git host can take a moment to show what a new pull request holds.
const ABSENCE_MS = 15_000;

const WAVES_HELD =
  'No further wave is opened. To go on, mend that and run this again, or leave it out with --except.';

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
  await portal.poll(
    async () => {
      const { items } = await askForPlan(portal, {
        resources,
        patch,
        owner,
        waitFor,
      });
      const blocked = items.filter(item => item.rollout?.state === 'blocked');
      const lost = items.filter(item => !item.rollout && !item.pullRequest);
      lostSince = lost.length ? (lostSince ?? Date.now()) : undefined;
      if (blocked.length || Date.now() - (lostSince ?? Infinity) > ABSENCE_MS) {
        const held = waveSize && blocked.length ? [WAVES_HELD] : [];
        throw failure([describe([...blocked, ...lost]), ...held].join('\n'));
      }
      const waiting = items.filter(item => item.rollout?.state !== 'ready');
      const text = describe(waiting.length ? waiting : items);
      if (text !== state) {
        terminal.report(text);
      }
      state = text;
      return waiting.length ? undefined : true;
    },
    () => `The last state was: ${state}`,
  );
}
