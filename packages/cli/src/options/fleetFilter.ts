import {
  FLEET_FACETS,
  type FleetFacet,
  type FleetFilter,
  HEALTH_VALUES,
  PHASES,
  parseFleetFilter,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import type { Command } from 'commander';
import pick from 'lodash/pick';
import { usageError } from '../CliError';
import { collect } from './collect';

export type FilterOptions = { search?: string } & Partial<
  Record<Exclude<FleetFacet, 'version'> | 'runs', string[]>
>;

const FLAGS: Record<FleetFacet, [flags: string, help: string]> = {
  phase: ['--phase <phase>', `one of ${PHASES.join(', ')}`],
  owner: ['--owner <group>', 'the owner, such as payments'],
  pool: ['--pool <key>', 'the pool of addresses, such as 10.31.103'],
  component: [
    '--component <id>',
    'a component that is on, such as cicd.tekton',
  ],
  health: [
    '--health <state>',
    `of that component, or else of any: one of ${HEALTH_VALUES.join(', ')}`,
  ],
  version: [
    '--runs <component=version>',
    'a version that is installed, such as kyverno=3.4.1 or kyverno=3.4',
  ],
  diagnosis: ['--diagnosis <id>', 'why it is blocked'],
  label: ['--label <key=value>', 'a label, such as env=dev'],
  namespace: ['-n, --namespace <name>', 'the namespace'],
  target: ['--target <id>', 'the target'],
  profile: ['--profile <id>', 'the profile'],
};

/** Adds the filters of the fleet page to a command. */
export function withFleetFilter(command: Command): Command {
  command.option(
    '--search <words>',
    'words in the name, namespace, owner, description, pool, address or labels',
  );
  for (const [flags, help] of Object.values(FLAGS)) {
    command.option(flags, `${help}; may be repeated`, collect);
  }
  return command;
}

export function filterOf(options: FilterOptions): FleetFilter {
  const parsed = parseFleetFilter({
    ...pick(options, 'search', ...FLEET_FACETS),
    // --version is the program's own.
    ...(options.runs && { version: options.runs }),
  });
  if ('problem' in parsed) {
    throw usageError(parsed.problem);
  }
  return parsed.filter;
}
