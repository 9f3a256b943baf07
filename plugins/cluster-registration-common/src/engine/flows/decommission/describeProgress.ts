import type { DecommissionStep } from './types';

/** The step that is under way or due, or nothing once all are done. */
export function currentStep(
  steps: DecommissionStep[],
): DecommissionStep | undefined {
  return steps.find(({ state }) => state !== 'done' && state !== 'later');
}

/** Where decommissioning stands, and what happens next. */
export function describeProgress(steps: DecommissionStep[]): string {
  const step = currentStep(steps);
  if (!step) {
    return 'Decommissioning is finished.';
  }
  const where = `Step ${steps.indexOf(step) + 1} of ${steps.length}: ${step.title}.`;
  const then =
    step === steps.at(-1)
      ? ''
      : ' Once it has taken effect, decommission again for the next step.';
  if (step.note) {
    return `${where} ${step.note}${then}`;
  }
  return step.pullRequest
    ? `${where} Nothing happens until ${step.pullRequest.url} is merged.${then}`
    : `${where} A pull request does this.${then}`;
}
