import { type Command, Option } from 'commander';
import { type ExitCode, usageError } from '../CliError';
import { componentsOption } from '../files/readCatalogue';
import { collect } from '../options/collect';
import { withWaitGoal } from '../options/withWaitGoal';
import type { Terminal } from '../output/Terminal';
import type { Portal } from '../portal/Portal';
import { clusterNamesIn } from './clusterNamesIn';
import type { ImportOptions } from './ImportOptions';
import { printConversions } from './printConversions';
import { printSecretConversions } from './printSecretConversions';
import { proposeImport } from './proposeImport';

type Context = {
  terminal: Terminal;
  timeout: Option;
  portal(options: { timeout: number }): Portal;
  finish(exitCode: ExitCode): void;
};

export function addImportCommand(
  program: Command,
  { terminal, timeout, portal, finish }: Context,
): void {
  withWaitGoal(program.command('import'), ['--wait'])
    .description(
      'print the manifests for raw ClusterbookClusters, or for Argo CD’s cluster Secrets, offline',
    )
    .argument(
      '<file-or-names...>',
      'raw YAML, or what kubectl get prints; - reads standard input. With --propose, names of clusters will do',
    )
    .option('--owner <group>', 'the team that will own them')
    .option('-n, --namespace <name>', 'where the registrations go')
    .option(
      '--only <name>',
      'import only this cluster; may be repeated',
      collect,
    )
    .option(
      '--secret <file>',
      'the metadata of their Argo CD Secrets; may be repeated',
      collect,
    )
    .addOption(
      new Option(
        '--environment <file>',
        'the EnvironmentConfigs with the shared defaults',
      ).conflicts('propose'),
    )
    .addOption(componentsOption().conflicts('propose'))
    .addOption(
      new Option(
        '--profile <file>',
        'convert Argo CD’s cluster Secrets to this profile’s kind',
      ).conflicts(['propose', 'secret', 'environment']),
    )
    .option('--schema <file>', 'with --profile: its XRD or CRD', collect)
    .option('--accept', 'go ahead with whatever cannot be kept')
    .option(
      '--propose',
      'open the pull request for the hand-over’s next step, through the portal',
    )
    .option(
      '--target <id>',
      'with --propose: a target other than the default one',
    )
    .option(
      '--wait',
      'with --propose: go on through the steps as their pull requests are merged',
    )
    .addOption(timeout)
    .option('--json', 'print { items } as JSON')
    .action(async (words: string[], options: ImportOptions) => {
      if (options.propose && !options.owner) {
        throw usageError(
          '--propose needs --owner, the team that will own the clusters.',
        );
      }
      if (!options.propose && (options.wait || options.target)) {
        throw usageError('--wait and --target need --propose.');
      }
      const [file] = words;
      const names = clusterNamesIn(words, options);
      if (options.profile) {
        finish(printSecretConversions(file, options, terminal));
        return;
      }
      finish(
        options.propose
          ? await proposeImport(
              names ? { names } : { file },
              options,
              portal(options),
              terminal,
            )
          : printConversions(file, options, terminal),
      );
    });
}
