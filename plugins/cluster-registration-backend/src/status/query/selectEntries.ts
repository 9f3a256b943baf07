import type {
  FleetEntry,
  FleetFilter,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { memoize } from 'lodash';
import type { Caller } from '../../auth/Caller';
import { predicatesOf } from '../rows/predicatesOf';
import type { Row } from '../rows/toRow';
import type { Services } from '../Services';

/** Everything that is counted or listed starts from these, so that nothing else can show. */
export async function readableRows(
  caller: Caller,
  { registry, rows }: Services<'registry' | 'rows'>,
): Promise<Row[]> {
  const isVisible = memoize(
    ({ entry }: Row) =>
      caller.maySee(registry.target(entry.ref.target).config, entry),
    ({ audience }) => audience,
  );
  return (await rows.all()).filter(isVisible);
}

/** The entries that match and that the caller may read, in the order of their names. */
export async function selectEntries(
  filter: FleetFilter,
  caller: Caller,
  services: Services<'registry' | 'rows'>,
): Promise<FleetEntry[]> {
  const predicates = predicatesOf(filter);
  return (await readableRows(caller, services))
    .filter(row => predicates.every(({ holds }) => holds(row)))
    .map(({ entry }) => entry);
}
