import { CommanderError } from 'commander';
import { CliError, EXIT, type ExitCode, failure, usageError } from './CliError';
import { createProgram } from './createProgram';
import { type Host, Terminal } from './output/Terminal';

function toCliError(error: unknown): CliError {
  if (error instanceof CliError) {
    return error;
  }
  return error instanceof CommanderError
    ? usageError(error.message.replace(/^error: /, ''))
    : failure(
        `clusterreg failed unexpectedly: ${(error as Error).stack ?? error}`,
      );
}

export async function runCli(args: string[], host: Host): Promise<ExitCode> {
  const terminal = new Terminal(host);
  let result: ExitCode = EXIT.done;
  try {
    await createProgram(terminal, host.env, exitCode => {
      result = exitCode;
    }).parseAsync(args, { from: 'user' });
    return result;
  } catch (error) {
    const fromParser = error instanceof CommanderError;
    if (fromParser && error.exitCode === 0) {
      return EXIT.done;
    }
    const { exitCode, message, known } = toCliError(error);
    // Commander has had its say already.
    if (!fromParser) {
      terminal.report(message);
    }
    terminal.annotate(known.findings ?? []);
    // Not from the parsed options, as parsing them may be what failed.
    if (args.includes('--json')) {
      terminal.printJson({ ...known, error: { exitCode, message } });
    }
    return exitCode;
  }
}
