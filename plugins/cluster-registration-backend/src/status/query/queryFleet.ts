import {
  type Catalogue,
  type FleetRow,
  type PageRequest,
  type ResourcesResponse,
  asksArgoCd,
  componentById,
  isOutage,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { uniqBy } from 'lodash';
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

function catalogueOf({ target, profile }: Scope): Catalogue | undefined {
  return (profile.byTarget?.[target.config.id] ?? profile).components
    ?.catalogue;
}

function show(row: Row, scope: Scope, entities: Entities): FleetRow {
  const { entry, summary, pool, components, argoCd, labels } = row;
  const ids = components.map(({ id }) => id);
  const catalogue = catalogueOf(scope);
  const retired = ids.filter(
    id => catalogue && componentById(catalogue, id)?.retired,
  );
  return {
    ...entities.itemOf(entry),
    kind: scope.profile.type.kind,
    summary: markIfUnread(summary, scope),
    pool: pool?.name,
    components: ids,
    retired: retired.length ? retired : undefined,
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
  const items = sortRows(matches, sort, reversed)
    .slice(offset, offset + limit)
    .map(row => show(row, registry.scope(row.entry.ref, caller), entities));
  const catalogues = uniqBy(
    items,
    ({ ref }) => `${ref.target}/${ref.profile}`,
  ).map(({ ref }) => ({
    target: ref.target,
    profile: ref.profile,
    offered: (catalogueOf(registry.scope(ref, caller))?.components ?? [])
      .filter(({ retired }) => !retired)
      .map(({ id }) => id),
  }));
  return {
    items,
    matching: matches.length,
    total: rows.length,
    facets,
    catalogues,
    outages,
    unreadableFiles: unreadableFilesOf(filter, caller, services),
    unchecked,
    complete:
      // Without the catalogue no resource is missing, unless components select.
      outages.every(
        ({ source }) =>
          source === 'components' &&
          !filter.component?.length &&
          !asksArgoCd(filter),
      ) &&
      !(unchecked && asksArgoCd(filter)) &&
      !registry.targets.some(
        ({ config, repository }) =>
          caller.maySee(config) && repository.pulls.unreadRequests().length > 0,
      ),
  };
}
