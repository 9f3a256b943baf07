import type {
  FleetRow,
  ResourcesResponse,
} from '@cluster-registration/backstage-plugin-cluster-registration-common';
import { fileObstacle } from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import type { Caller } from '../../auth/Caller';
import { itemOf, withoutGuess } from '../../fleet/describeEntry';
import type { FleetIndex } from '../../fleet/FleetIndex';
import { readableRows } from '../rows/selectEntries';
import type { Row } from '../rows/toRow';
import { filterAndCount } from './filterAndCount';
import { outagesIn, outagesOf } from './outagesOf';
import type { FleetQuery } from './parseQuery';
import { sortRows } from './sortRows';
import { unreadableFilesOf } from './unreadableFilesOf';

function show(row: Row, caller: Caller, fleet: FleetIndex): FleetRow {
  const { entry, owner, summary, pool, components, labels } = row;
  const { ref, merged } = entry;
  const target = fleet.target(ref.target);
  const may = (verb: 'change' | 'decommission'): boolean =>
    Boolean(merged && !fileObstacle(merged)) &&
    caller.may(verb, target.config, ref.namespace, owner);
  return {
    ...itemOf(entry, fleet),
    kind: fleet.profile(ref.profile).type.kind,
    summary: withoutGuess(summary, entry, fleet),
    pool: pool?.name,
    components: components.map(({ id }) => id),
    labels,
    stale: outagesIn(target, ref.profile).length > 0,
    may: { change: may('change'), decommission: may('decommission') },
  };
}

export async function queryFleet(
  { filter, order, reversed, offset, limit }: FleetQuery,
  caller: Caller,
  fleet: FleetIndex,
): Promise<ResourcesResponse> {
  fleet.targets.forEach(({ repository }) => repository.checkHost());
  const rows = await readableRows(caller, fleet);
  const { matches, facets } = filterAndCount(rows, filter);
  facets.target.forEach(
    each => (each.title = fleet.target(each.value).config.title),
  );
  facets.profile.forEach(
    each => (each.title = fleet.profile(each.value).type.kind),
  );
  const outages = outagesOf(filter, caller, fleet);
  return {
    items: sortRows(matches, order, reversed)
      .slice(offset, offset + limit)
      .map(row => show(row, caller, fleet)),
    matching: matches.length,
    total: rows.length,
    facets,
    outages,
    unreadableFiles: unreadableFilesOf(filter, caller, fleet),
    complete: outages.length === 0,
  };
}
