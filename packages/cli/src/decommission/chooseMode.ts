import type {
  DecommissionPlan,
  PlannedMode,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { usageError } from '../CliError';
import { describeFinding } from '../output/describeFinding';

export function describeMode({
  id,
  title,
  effects,
  steps,
  findings,
}: PlannedMode): string {
  return [
    `${title} (--mode ${id})`,
    ...effects.map(({ subject, text }) => `  ${subject}: ${text}`),
    ...steps.map(
      (step, index) =>
        `  ${index + 1}. ${step.title} (${step.state})${step.note ? `: ${step.note}` : ''}`,
    ),
    ...findings.map(finding => `  ${describeFinding(finding)}`),
  ].join('\n');
}

export function chooseMode(
  plan: DecommissionPlan,
  asked: string | undefined,
): PlannedMode {
  const mode = plan.modes.find(({ id }) => id === (asked ?? plan.mode));
  if (!mode) {
    const problem =
      asked === undefined ? '' : `There is no mode ${JSON.stringify(asked)}. `;
    throw usageError(
      [
        `${problem}Choose what should become of ${plan.ref.name}:`,
        ...plan.modes.map(describeMode),
      ].join('\n\n'),
      { modes: plan.modes },
    );
  }
  return mode;
}
