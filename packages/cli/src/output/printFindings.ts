import type { Finding } from '@cluster-registration/backstage-plugin-cluster-registration-common';
import { describeFinding } from './describeFinding';
import type { Terminal } from './Terminal';

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}

/** Nearly every manifest has such notes, so they would bury the rest. */
export function awaitsEnvironment({ severity, code }: Finding): boolean {
  return severity === 'info' && code === 'not-checked';
}

export function printFindings(
  findings: Finding[],
  manifests: number,
  terminal: Terminal,
): void {
  const count = (severity: Finding['severity']): string =>
    counted(
      findings.filter(each => each.severity === severity).length,
      severity,
    );
  const shown = findings.filter(finding => !awaitsEnvironment(finding));
  const unchecked = findings.length - shown.length;
  terminal.print(
    [
      ...shown.map(describeFinding),
      `Checked ${counted(manifests, 'manifest')}: ${count('error')}, ${count('warning')}.`,
      ...(unchecked > 0
        ? [
            `Not checked: ${counted(unchecked, 'value')} that the environment must supply. Pass --environment, or list them with --json.`,
          ]
        : []),
    ].join('\n'),
  );
}
