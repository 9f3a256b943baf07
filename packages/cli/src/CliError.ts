import {
  type Finding,
  hasErrors,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { describeFinding } from './output/describeFinding';

export const EXIT = { done: 0, failed: 1, usage: 2, unreachable: 3 } as const;

export type ExitCode = (typeof EXIT)[keyof typeof EXIT];

/** What `--json` prints beside the error. */
type Known = { findings?: Finding[]; [key: string]: unknown };

/** Ends the command with a message instead of a stack trace. */
export class CliError extends Error {
  readonly name = 'CliError';

  constructor(
    readonly exitCode: ExitCode,
    message: string,
    readonly known: Known = {},
  ) {
    super(message);
  }

  /** The same error, with what had been achieved or seen before it. */
  after(earlier: object | undefined): CliError {
    const known = { ...earlier, ...this.known };
    return new CliError(this.exitCode, this.message, known);
  }
}

const exitingWith = (exitCode: ExitCode) => (message: string, known?: Known) =>
  new CliError(exitCode, message, known);

export const failure = exitingWith(EXIT.failed);
export const usageError = exitingWith(EXIT.usage);
export const outageError = exitingWith(EXIT.unreachable);

export function refusalError(findings: Finding[]): CliError {
  const errors = findings.filter(({ severity }) => severity === 'error');
  return failure(errors.map(describeFinding).join('\n'), { findings: errors });
}

export function refuseErrors(findings: Finding[]): void {
  if (hasErrors(findings)) {
    throw refusalError(findings);
  }
}

/** For a fault in a file that an option names. */
export function invalidOption(findings: Finding[]): CliError {
  return usageError(findings.map(describeFinding).join('\n'));
}
