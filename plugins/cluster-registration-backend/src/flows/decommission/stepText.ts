import {
  type DecommissionStep,
  type PlannedMode,
  formatFinding,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import type { PullRequestText } from '@cluster-registration/backstage-plugin-cluster-registration-node/alpha';
import { code, prose, section } from '../../pullRequests/markdown';

type StepTextOptions = {
  name: string;
  noun: string;
  requester: string;
  mode: PlannedMode;
  step: DecommissionStep;
};

/** Effects and findings can quote a status or a profile, so they stand in code spans. */
export function stepText({
  name,
  noun,
  requester,
  mode,
  step,
}: StepTextOptions): PullRequestText {
  const { steps, effects, findings } = mode;
  const line = (each: DecommissionStep): string =>
    each === step
      ? `1. **${each.title}: this pull request**`
      : `1. ${each.title}${each.state === 'done' ? ': done' : ''}`;
  const blocks = [
    `${code(requester)} asks to decommission the ${noun} ${code(name)}, and has typed its name. The choice is: **${mode.title}**.`,
    ...section('Steps', steps.map(line)),
    ...(step === steps.at(-1)
      ? []
      : [
          'The portal offers the next step once this one has reached the cluster.',
        ]),
    ...section(
      'In the end',
      effects.map(({ subject, text }) => `- **${subject}:** ${prose(text)}`),
    ),
    ...section(
      'Warnings',
      findings.map(finding => `- ⚠️ ${prose(formatFinding(finding))}`),
    ),
  ];
  return {
    title: `Decommission ${noun} ${name}: ${step.title.toLowerCase()}`,
    body: `${blocks.join('\n\n')}\n`,
  };
}
