import {
  type FleetFilter,
  asksArgoCd,
  formatPlace,
  notableComponents,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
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

function componentsOf(
  { argoCd, components = [] }: Resource,
  filter: FleetFilter,
): string {
  if (!argoCd) {
    return components.length ? 'not checked' : '-';
  }
  if (argoCd.connection === 'unreachable') {
    return 'unreachable';
  }
  const shown = notableComponents(argoCd, filter);
  const rest = argoCd.components.length - shown.length;
  const words = shown.map(({ id, version, state }) =>
    [id, version, state].filter(Boolean).join(' '),
  );
  return [...words, ...(rest ? [`${rest} healthy`] : [])].join(', ') || '-';
}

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
  ];
}

function toTable(
  items: Resource[],
  filter: FleetFilter,
  unchecked: number,
): string {
  const hasComponents = unchecked > 0 || items.some(({ argoCd }) => argoCd);
  const blocked = items.some(({ status }) => status?.diagnosis);
  return table([
    [
      ...HEADINGS,
      ...(hasComponents ? ['COMPONENTS'] : []),
      blocked ? 'REASON' : '',
    ],
    ...items.map(item => [
      ...toRow(item),
      ...(hasComponents ? [componentsOf(item, filter)] : []),
      item.status?.diagnosis?.summary ?? '',
    ]),
  ]);
}

export async function list(
  options: FilterOptions,
  portal: Portal,
  terminal: Terminal,
): Promise<ExitCode> {
  const filter = filterOf(options);
  const { items, complete, unchecked, outage, unreadableFiles } =
    await listResources(portal, filter);
  if (items.length > 0 && !terminal.json) {
    terminal.print(toTable(items, filter, unchecked));
  }
  for (const { path, line, message } of unreadableFiles) {
    terminal.report(
      oneLine(`${formatPlace({ path, line })} cannot be read. ${message}`),
    );
  }
  if (!complete) {
    const reason =
      unchecked && asksArgoCd(filter)
        ? `Argo CD is not read for ${unchecked} of the clusters. List them with --health unchecked, or leave their target out.`
        : (outage ?? 'The portal has not read every repository and cluster.');
    throw outageError(`The list is not complete. ${reason}`, {
      items,
      complete,
      unchecked,
    });
  }
  if (terminal.json) {
    terminal.printJson({ items, complete, unchecked, unreadableFiles });
  } else if (items.length === 0) {
    terminal.report('Found nothing that matches and that this token may see.');
  }
  return EXIT.done;
}
