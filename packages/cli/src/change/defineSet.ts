import { MAX_WAVE_SIZE } from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { type Command, InvalidArgumentError, Option } from 'commander';
import { collect } from '../options/collect';
import { withFleetFilter } from '../options/fleetFilter';

function waveSize(text: string): number {
  const size = Number(text);
  if (!Number.isInteger(size) || size < 1 || size > MAX_WAVE_SIZE) {
    throw new InvalidArgumentError(
      `Give a whole number from 1 to ${MAX_WAVE_SIZE}.`,
    );
  }
  return size;
}

export function defineSet(program: Command): Command {
  return withFleetFilter(program.command('set'))
    .description('open the pull request that changes one cluster or many')
    .usage('[options] [name...] [field=value...]')
    .argument(
      '[words...]',
      'names, unless a filter selects, and edits such as platform.security.kyverno=true',
    )
    .option('--all', 'select everything that the token may see')
    .option('--except <name>', 'leave this one out; may be repeated', collect)
    .option('--unset <field>', 'remove a field; may be repeated', collect)
    .option('--hand-to <group>', 'make this group the owner')
    .option(
      '--confirm',
      'accept that workloads or machines are deleted, or Applications removed',
    )
    .option('--skip-refused', 'go ahead without the ones that are refused')
    .option(
      '--wave-size <count>',
      'change so many at a time, each wave once the last is ready',
      waveSize,
    )
    .option('--dry-run', 'print the preview and the diff, and open nothing')
    .addOption(
      new Option(
        '--wait',
        'go on until all run with the change, wave after wave',
      ).conflicts('dryRun'),
    )
    .option('--json', 'print the action’s output, or the preview, as JSON');
}
