import {
  DOCTOR_CHECKS,
  type DoctorCheck,
  examineProxy,
  formatResourceRef,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { EXIT, type ExitCode } from '../CliError';
import { oneLine } from '../output/printable';
import type { Terminal } from '../output/Terminal';
import type { Portal } from '../portal/Portal';

type DoctorOptions = { target?: string; strict?: boolean };

const MARKS: Record<DoctorCheck['outcome'], string> = {
  passed: 'ok',
  warning: 'WARNING',
  failed: 'FAILED',
  'not-run': 'NOT RUN',
};

function describeCheck(check: DoctorCheck): string[] {
  const { id, subject, outcome, message, fix } = check;
  // A newer portal may have checks that we have no title for.
  const title = `${DOCTOR_CHECKS[id] ?? id}${subject ? ` (${subject})` : ''}`;
  const line = (mark: string, text: string): string =>
    `  ${mark.padEnd(9)}${oneLine(text)}`;
  return [
    line(MARKS[outcome], `${title}: ${message}`),
    ...(fix ? [line('', `Fix: ${fix}`)] : []),
  ];
}

export async function doctor(
  { target, strict }: DoctorOptions,
  portal: Portal,
  terminal: Terminal,
): Promise<ExitCode> {
  terminal.progress('Checking the portal');
  const answer = await portal.backend.runDoctor(
    target,
    body => Array.isArray(body.checks) && Array.isArray(body.targets),
  );
  terminal.progress('Checking the Kubernetes proxy');
  const targets = await Promise.all(
    answer.targets.map(async ({ proxy, checks, ...rest }) => {
      const own = await examineProxy(
        proxy,
        portal.kubernetesProxy(proxy.cluster),
        ref =>
          portal.backend.createViewerToken(
            formatResourceRef(ref),
            body => 'token' in body || 'reason' in body,
          ),
      );
      const redacted = own.map(check => ({
        ...check,
        message: portal.redact(check.message),
      }));
      return { ...rest, checks: [...checks, ...redacted] };
    }),
  );
  // A watch that our own deadline cut short says nothing about the proxy.
  portal.requireTimeLeft();

  const sections = [
    { heading: 'Portal', checks: answer.checks },
    ...targets.map(({ id, checks }) => ({ heading: `Target ${id}`, checks })),
  ];
  const count = (wanted: DoctorCheck['outcome']): number =>
    sections
      .flatMap(({ checks }) => checks)
      .filter(({ outcome }) => outcome === wanted).length;
  const report = [
    ...sections.flatMap(({ heading, checks }) => [
      heading,
      ...checks.flatMap(describeCheck),
      '',
    ]),
    `${count('passed')} passed, ${count('warning')} with a warning, ${count('failed')} failed, ${count('not-run')} not run.`,
  ];
  terminal.printResult({ checks: answer.checks, targets }, report.join('\n'));
  if (count('failed') || (strict && count('warning'))) {
    return EXIT.failed;
  }
  return count('not-run') ? EXIT.unreachable : EXIT.done;
}
