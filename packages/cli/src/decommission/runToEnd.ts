import {
  type PlannedMode,
  currentStep,
  hasErrors,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { failure, refuseErrors } from '../CliError';
import type { Terminal } from '../output/Terminal';
import type { Portal } from '../portal/Portal';

export type PlanCall = 'planDecommission' | 'followDecommission';

function isUnderWay({ steps, findings }: PlannedMode): boolean {
  const step = currentStep(steps);
  return step !== undefined && step.state !== 'due' && !hasErrors(findings);
}

/** Takes each step as it comes due. A pull request that was closed is somebody's "no". */
export async function runToEnd(
  readMode: (call: PlanCall) => Promise<PlannedMode>,
  takeStep: () => Promise<unknown>,
  portal: Portal,
  terminal: Terminal,
): Promise<void> {
  const proposed = new Set<string>();
  let state = '';
  await portal.poll(
    async () => {
      const known = await readMode('followDecommission');
      // Only what would end the wait is worth a look at Git.
      const { steps, findings } = isUnderWay(known)
        ? known
        : await readMode('planDecommission');
      const step = currentStep(steps);
      if (!step) {
        return true;
      }
      refuseErrors(findings);
      if (step.state === 'due' && proposed.has(step.id)) {
        throw failure(
          `The pull request to ${step.title.toLowerCase()} was closed, or undone.`,
        );
      }
      if (step.state !== 'syncing' && !proposed.has(step.id)) {
        await takeStep();
        proposed.add(step.id);
        return undefined;
      }
      const now = `${step.title}: ${step.note ?? `Waiting for ${step.pullRequest?.url} to be merged.`}`;
      if (now !== state) {
        terminal.report((state = now));
      }
      return undefined;
    },
    () => `${state} Run the same command to go on.`.trim(),
  );
}
