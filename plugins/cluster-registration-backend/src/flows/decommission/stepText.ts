import {
  type DecommissionStep,
  type PlannedMode,
  formatFinding,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import type { PullRequestText } from '@cluster-registration/backstage-plugin-cluster-registration-node/alpha';
import { code, prose, section } from '../../pullRequests/markdown';
import type { Decommission } from './readDecommission';

/** Effects and findings can quote a status or a profile, so they stand in code spans. */
export function stepText(
  { plan: { ref, noun }, caller }: Decommission,
  mode: PlannedMode,
  step: DecommissionStep,
): PullRequestText {
  const { steps, effects, findings } = mode;
  const line = (each: DecommissionStep): string =>
    each === step
      ? `1. **${each.title}: this pull request**`
      : `1. ${each.title}${each.state === 'done' ? ': done' : ''}`;
  const blocks = [
    `${code(caller.name)} asks to decommission the ${noun} ${code(ref.name)}, and has typed its name. The choice is: **${mode.title}**.`,
    ...section('Steps', steps.map(line)),
    ...(step === steps.at(-1)
      ? []
      : ['The portal offers the next step once this one has taken effect.']),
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
    title: `Decommission ${noun} ${ref.name}: ${step.title.toLowerCase()}`,
    body: `${blocks.join('\n\n')}\n`,
  };
}
