import {
  type Finding,
  acceptanceOf,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { describeFinding } from '../output/describeFinding';
import { awaitsEnvironment } from '../output/printFindings';
import type { Terminal } from '../output/Terminal';

/** Lists each cluster's findings under its name, and says how to get past the differences. */
export function reportFindings(
  clusters: { name: string; findings: Finding[] }[],
  terminal: Terminal,
): void {
  for (const { name, findings } of clusters) {
    const lines = findings
      .filter(finding => !awaitsEnvironment(finding))
      .map(finding => `  ${describeFinding(finding)}`);
    if (lines.length > 0) {
      terminal.report([`${name || '(no name)'}:`, ...lines].join('\n'));
    }
  }
  const unaccepted = clusters.filter(({ name, findings }) =>
    findings.some(
      each => each.severity === 'error' && acceptanceOf(name, each),
    ),
  );
  if (unaccepted.length > 0) {
    terminal.report(
      `Not everything can be kept for ${unaccepted.map(({ name }) => name).join(', ')}. Pass --accept to go ahead with these differences.`,
    );
  }
}
