import { Command, CommanderError, InvalidArgumentError } from 'commander';
import { CliError, EXIT, type ExitCode } from './CliError';
import { render } from './commands/render';
import { request } from './commands/request';
import { validate } from './commands/validate';
import type { Terminal } from './Terminal';

const FOOTER = `
Environment:
  BACKSTAGE_URL    the address of the portal's backend
  BACKSTAGE_TOKEN  a service token that it accepts

Exit codes:
  0 done, 1 refused or failed, 2 wrong usage, 3 unreachable or timed out`;

// Beyond this, timers overflow and fire at once.
const MAX_SECONDS = 2_000_000;

function seconds(text: string): number {
  const value = Number(text);
  if (!(value > 0 && value <= MAX_SECONDS)) {
    throw new InvalidArgumentError('Give a number of seconds, such as 600.');
  }
  return value;
}

export async function runCli(
  args: string[],
  terminal: Terminal,
): Promise<ExitCode> {
  let exitCode: ExitCode = EXIT.done;
  const program = new Command('clusterreg')
    .description('Checks cluster registrations, and asks the portal for them.')
    .addHelpText('afterAll', FOOTER)
    .configureOutput({
      writeOut: text => terminal.print(text.trimEnd()),
      writeErr: text => terminal.report(text.trimEnd()),
    })
    .exitOverride();

  program
    .command('validate')
    .description('check manifests offline')
    .argument('<path...>', 'files or folders; - reads standard input')
    .option(
      '--base <old>',
      'a file, folder or Git ref with the earlier versions, for the rules on change',
    )
    .option(
      '--environment <file>',
      'EnvironmentConfigs, to check the values that come from them',
    )
    .option('--strict', 'fail on warnings too')
    .option('--json', 'print { findings } as JSON')
    .action((paths, options) => {
      exitCode = validate(paths, options, terminal);
    });

  program
    .command('render')
    .description('print the ClusterbookCluster that a registration becomes')
    .argument('<file>', 'a manifest; - reads standard input')
    .option(
      '--environment <file>',
      'the EnvironmentConfigs with the shared defaults',
    )
    .option(
      '--diff <raw>',
      'print how it differs from this ClusterbookCluster, and exit with 1 if it does',
    )
    .action((file, options) => {
      exitCode = render(file, options, terminal);
    });

  program
    .command('request')
    .description(
      'open the pull request for a manifest, through the portal’s template',
    )
    .argument('<file>', 'a manifest; - reads standard input')
    .option(
      '--owner <group>',
      'the owner, in place of the backstage.io/owner annotation',
    )
    .option('--preset <id>', 'a preset for the spec to merge over')
    .option('--target <id>', 'a target other than the default one')
    .option('--wait', 'go on until the cluster is ready')
    .option('--timeout <seconds>', 'give up after this long', seconds, 1800)
    .option('--json', 'print the action’s output as JSON')
    .action(async (file, options) => {
      exitCode = await request(file, options, terminal);
    });

  try {
    await program.parseAsync(args, { from: 'user' });
    return exitCode;
  } catch (error) {
    if (error instanceof CommanderError) {
      return error.exitCode === 0 ? EXIT.done : EXIT.usage;
    }
    if (error instanceof CliError) {
      terminal.report(error.message);
      return error.exitCode;
    }
    throw error;
  }
}
