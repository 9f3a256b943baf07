import type { Finding } from '@cluster-registration/backstage-plugin-cluster-registration-common';
import { describeFinding } from './output/describeFinding';

export const EXIT = { done: 0, failed: 1, usage: 2, unreachable: 3 } as const;

export type ExitCode = (typeof EXIT)[keyof typeof EXIT];

/** Ends the command with a message instead of a stack trace. */
export class CliError extends Error {
  readonly name = 'CliError';

  static refusing(findings: Finding[]): CliError {
    const errors = findings.filter(({ severity }) => severity === 'error');
    return new CliError(EXIT.failed, errors.map(describeFinding).join('\n'), {
      findings: errors,
    });
  }

  /** @param known - what `--json` prints beside the error */
  constructor(
    readonly exitCode: ExitCode,
    message: string,
    readonly known: { findings?: Finding[]; [key: string]: unknown } = {},
  ) {
    super(message);
  }

  /** The same error, with what had been achieved or seen before it. */
  after(earlier: object | undefined): CliError {
    const known = { ...earlier, ...this.known };
    return new CliError(this.exitCode, this.message, known);
  }
}
