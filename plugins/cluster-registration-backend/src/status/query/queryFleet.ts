import {
  type FleetRow,
  type PageRequest,
  type ResourcesResponse,
  asksArgoCd,
  isOutage,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import type { Caller } from '../../auth/Caller';
import type { Scope } from '../../registry/Registry';
import { statesOf } from '../../registry/Target';
import { markIfUnread } from '../diagnosis/markIfUnread';
import type { Entities } from '../entities/Entities';
import { allowedFlows } from '../resource/allowedFlows';
import type { Row } from '../rows/toRow';
import type { Services } from '../Services';
import { checkComponentNames } from './checkComponentNames';
import { filterAndCount } from './filterAndCount';
import { outagesOf } from './outagesOf';
import { readableRows } from './selectEntries';
import { sortRows } from './sortRows';
import { unreadableFilesOf } from './unreadableFilesOf';

function show(row: Row, scope: Scope, entities: Entities): FleetRow {
  const { entry, summary, pool, components, argoCd, labels } = row;
  return {
    ...entities.itemOf(entry),
    kind: scope.profile.type.kind,
    summary: markIfUnread(summary, scope),
    pool: pool?.name,
    components: components.map(({ id }) => id),
    argoCd,
    labels,
    stale:
      isOutage(row.argoCdUnread) ||
      statesOf(scope.target, scope.profile.id).some(
        state => state !== 'current',
      ),
    may: allowedFlows(entry, scope),
  };
}

export async function queryFleet(
  {
    filter,
    sort = 'name',
    reversed = false,
    offset = 0,
    limit = Infinity,
  }: PageRequest,
  caller: Caller,
  services: Services<'registry' | 'fleet' | 'rows' | 'entities'>,
): Promise<ResourcesResponse> {
  const { registry, entities } = services;
  checkComponentNames(filter, registry.profiles);
  registry.targets.forEach(({ repository }) => repository.checkHost());
  const rows = await readableRows(caller, services);
  const { matches, facets, unchecked } = filterAndCount(rows, filter);
  facets.target.forEach(
    each => (each.title = registry.target(each.value).config.title),
  );
  facets.profile.forEach(
    each => (each.title = registry.profile(each.value).type.kind),
  );
  const outages = outagesOf(filter, caller, registry);
  return {
    items: sortRows(matches, sort, reversed)
      .slice(offset, offset + limit)
      .map(row => show(row, registry.scope(row.entry.ref, caller), entities)),
    matching: matches.length,
    total: rows.length,
    facets,
    outages,
    unreadableFiles: unreadableFilesOf(filter, caller, services),
    unchecked,
    complete: outages.length === 0 && !(unchecked && asksArgoCd(filter)),
  };
}
