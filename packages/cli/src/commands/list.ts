import { formatPlace } from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { EXIT, type ExitCode, outageError } from '../CliError';
import { type FilterOptions, filterOf } from '../options/fleetFilter';
import { oneLine } from '../output/printable';
import { table } from '../output/table';
import type { Terminal } from '../output/Terminal';
import type { Portal } from '../portal/Portal';
import { type Resource, listResources } from '../fleet/readFleet';

const HEADINGS = [
  'NAME',
  'NAMESPACE',
  'PROFILE',
  'TARGET',
  'OWNER',
  'STATUS',
  'FACTS',
];

function toRow({ ref, owner, status }: Resource): string[] {
  const facts = (status?.facts ?? [])
    .map(({ value }) => value)
    .filter(value => value !== undefined);
  return [
    ref.name,
    ref.namespace ?? '-',
    ref.profile,
    ref.target,
    owner?.replace(/^group:default\//, '') ?? '-',
    status?.label ?? 'Unknown',
    facts.join(' '),
    oneLine(status?.diagnosis?.summary ?? ''),
  ];
}

export async function list(
  options: FilterOptions,
  portal: Portal,
  terminal: Terminal,
): Promise<ExitCode> {
  const { items, complete, unreadableFiles } = await listResources(
    portal,
    filterOf(options),
  );
  if (items.length > 0 && !terminal.json) {
    const blocked = items.some(({ status }) => status?.diagnosis);
    const headings = [...HEADINGS, blocked ? 'REASON' : ''];
    terminal.print(table([headings, ...items.map(toRow)]));
  }
  for (const { path, line, message } of unreadableFiles) {
    terminal.report(
      oneLine(`${formatPlace({ path, line })} cannot be read. ${message}`),
    );
  }
  if (!complete) {
    throw outageError(
      'The list is not complete: the portal has not read every repository and cluster.',
      { items, complete },
    );
  }
  if (terminal.json) {
    terminal.printJson({ items, complete, unreadableFiles });
  } else if (items.length === 0) {
    terminal.report('Found nothing that matches and that this token may see.');
  }
  return EXIT.done;
}
