import { Command, InvalidArgumentError, Option } from 'commander';
import { version } from '../package.json';
import { defineSet } from './change/defineSet';
import type { ExitCode } from './CliError';
import { addProfileCommands } from './commands/initProfile';
import { decommission } from './commands/decommission';
import { doctor } from './commands/doctor';
import { addImpactCommand } from './commands/impact';
import { list } from './commands/list';
import { render } from './commands/render';
import { request } from './commands/request';
import { set } from './commands/set';
import { status } from './commands/status';
import { validate } from './commands/validate';
import { wait } from './commands/wait';
import { addComponentsCommands } from './components/addComponentsCommands';
import { componentsOption } from './files/readCatalogue';
import { collect } from './options/collect';
import { collectEntries } from './options/collectEntries';
import { withFleetFilter } from './options/fleetFilter';
import { withWaitGoal } from './options/withWaitGoal';
import { addImportCommand } from './import/addImportCommand';
import type { Host, Terminal } from './output/Terminal';
import { Portal } from './portal/Portal';
import { readConnection } from './portal/readConnection';

const FOOTER = `
Environment:
  BACKSTAGE_URL    the address of the portal's backend
  BACKSTAGE_TOKEN  a service token that it accepts

Exit codes:
  0 done, 1 refused or failed, 2 wrong usage, 3 unreachable or timed out`;

const MANIFEST = 'a manifest; - reads standard input';
const NAME = 'a name, or <target>/<profile>/<namespace>/<name>';
const KUBECONFIG = 'count as ready only once registered with this kubeconfig';

// Beyond this, timers overflow and fire at once.
const MAX_SECONDS = 2_000_000;

function timeout(byDefault: number): Option {
  return new Option('--timeout <seconds>', 'give up after this long')
    .default(byDefault)
    .argParser(text => {
      const seconds = Number(text);
      if (!(seconds > 0 && seconds <= MAX_SECONDS)) {
        throw new InvalidArgumentError(
          'Give a number of seconds, such as 600.',
        );
      }
      return seconds;
    });
}

function withScope(command: Command): Command {
  return command
    .option('-n, --namespace <name>', 'look only in this namespace')
    .option('--profile <id>', 'look only at this profile’s resources')
    .option('--target <id>', 'look only in this target');
}

/** The commands and their options. Each hands its exit code to `finish`. */
export function createProgram(
  terminal: Terminal,
  env: Host['env'],
  finish: (exitCode: ExitCode) => void,
): Command {
  const portal = (options: { timeout: number }): Portal =>
    new Portal(readConnection(env), options.timeout, terminal);
  const program = new Command('clusterreg')
    .description('Checks cluster manifests, and asks the portal for clusters.')
    .version(version)
    .addHelpText('afterAll', FOOTER)
    .configureOutput({
      writeOut: text => terminal.print(text.trimEnd()),
      writeErr: text => terminal.report(text.trimEnd()),
    })
    .hook('preAction', (_, command) => {
      terminal.json = Boolean(command.opts().json);
    })
    .exitOverride();

  program
    .command('validate')
    .description('check manifests, or a whole repository, offline')
    .argument('<path...>', 'files or folders; - reads standard input')
    .option(
      '--base <old>',
      'a file, folder or Git ref with the earlier versions, for the rules on change',
    )
    .option(
      '--schema <file>',
      'XRDs or CRDs, in a file or folder, to check their kinds too; may be repeated',
      collect,
    )
    .option(
      '--profile <file>',
      'profiles, in a file or folder, to run their rules too; may be repeated',
      collect,
    )
    .option(
      '--environment <file>',
      'EnvironmentConfigs, to check the values that come from them',
    )
    .addOption(componentsOption())
    .option(
      '--exclude <glob>',
      'leave out matching files and folders; may be repeated',
      collect,
    )
    .option('--strict', 'fail on warnings too')
    .option('--json', 'print { findings } as JSON')
    .action((paths, options) => finish(validate(paths, options, terminal)));

  program
    .command('render')
    .description('print the ClusterbookCluster that a registration becomes')
    .argument('<file>', MANIFEST)
    .option(
      '--environment <file>',
      'the EnvironmentConfigs with the shared defaults',
    )
    .addOption(componentsOption())
    .option(
      '--diff <raw>',
      'print how it differs from this ClusterbookCluster, and exit with 1 if it does',
    )
    .action((file, options) => finish(render(file, options, terminal)));

  withWaitGoal(program.command('request'), ['--wait'])
    .description('open the pull request for a manifest, through the portal')
    .argument('<file>', MANIFEST)
    .option(
      '--owner <group>',
      'the owner, in place of the backstage.io/owner annotation',
    )
    .option('--preset <id>', 'a preset for the manifest to merge over')
    .option(
      '--label <key=value>',
      'a label for the manifest’s metadata; may be repeated',
      collectEntries,
    )
    .option(
      '--annotation <key=value>',
      'an annotation for it; may be repeated',
      collectEntries,
    )
    .option('--target <id>', 'a target other than the default one')
    .option('--wait', 'go on until the cluster is ready')
    .addOption(
      new Option(
        '--kubeconfig <file>',
        `${KUBECONFIG}; implies --wait`,
      ).implies({
        wait: true,
      }),
    )
    .addOption(timeout(1800))
    .option('--json', 'print the action’s output as JSON')
    .action(async (file, options) =>
      finish(await request(file, options, portal(options), terminal)),
    );

  withWaitGoal(defineSet(program), ['--wait', '--wave-size'])
    .addOption(timeout(1800))
    .action(async (words, options) =>
      finish(await set(words, options, portal(options), terminal)),
    );

  withWaitGoal(
    withScope(program.command('decommission')),
    ['--wait'],
    'healthy refuses to begin where Argo CD is not read; where it is, the components’ removal is waited for with either',
  )
    .description('take the next step in decommissioning a cluster')
    .argument('<name>', NAME)
    .option(
      '--mode <id>',
      'keep, deregister or destroy; by default the one that is under way',
    )
    .option('--confirm <name>', 'the name once more, in place of typing it')
    .addOption(
      new Option('--dry-run', 'only say what would happen').conflicts('wait'),
    )
    .option('--wait', 'take every remaining step, until it is finished')
    .addOption(timeout(1800))
    .option('--json', 'print the action’s output as JSON')
    .action(async (name, options) =>
      finish(await decommission(name, options, portal(options), terminal)),
    );

  withWaitGoal(withScope(program.command('wait')), [])
    .description(
      'wait until a cluster is registered, and its components are healthy',
    )
    .argument('<name>', NAME)
    .option('--kubeconfig <file>', KUBECONFIG)
    .addOption(timeout(1800))
    .option('--json', 'print its last state as JSON')
    .action(async (name, options) =>
      finish(await wait(name, options, portal(options), terminal)),
    );

  withScope(program.command('status'))
    .description('show how far a cluster has come, and its components')
    .argument('<name>', NAME)
    .addOption(timeout(30))
    .option('--json', 'print its state as JSON')
    .action(async (name, options) =>
      finish(await status(name, options, portal(options), terminal)),
    );

  withFleetFilter(program.command('list'))
    .description('list the clusters that the token may see')
    .addOption(timeout(30))
    .option('--json', 'print { items, complete } as JSON')
    .action(async options =>
      finish(await list(options, portal(options), terminal)),
    );

  program
    .command('doctor')
    .description('check the portal’s installation, and say how to mend it')
    .option('--target <id>', 'check only this target')
    .option('--strict', 'fail on warnings too')
    .addOption(timeout(120))
    .option('--json', 'print { checks, targets } as JSON')
    .action(async options =>
      finish(await doctor(options, portal(options), terminal)),
    );

  addImpactCommand(program, terminal, finish);

  addProfileCommands(program, terminal, finish);
  addComponentsCommands(program, terminal, finish);

  addImportCommand(program, {
    terminal,
    portal,
    finish,
    timeout: timeout(1800),
  });

  return program;
}
