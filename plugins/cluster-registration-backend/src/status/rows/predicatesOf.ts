import {
  type FleetFilter,
  isComponentIn,
  normalizeOwner,
  shownPhase,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { groupBy, memoize } from 'lodash';
import { healthValuesOf } from './healthValuesOf';
import type { Row } from './toRow';

type RowPredicate = { field: keyof FleetFilter; holds(row: Row): boolean };

function anyOf(
  wanted: string[] | undefined,
  valueOf: (row: Row) => string | undefined,
): RowPredicate['holds'][] {
  const set = new Set<string | undefined>(wanted);
  return set.size ? [row => set.has(valueOf(row))] : [];
}

const byKey = (pairs: string[] | undefined): [string, string[]][] =>
  Object.entries(groupBy(pairs, pair => pair.split('=')[0]));

function hasHealth({
  health,
  component,
}: FleetFilter): RowPredicate['holds'][] {
  const counts = isComponentIn(component);
  return health?.length
    ? [row => healthValuesOf(row, counts).some(value => health.includes(value))]
    : [];
}

/** `3.4` finds `3.4` and `v3.4.1`, but not `3.40`. */
function runsVersion([name, pairs]: [string, string[]]): RowPredicate['holds'] {
  const start = (version: string): string =>
    `${version.replace(/^v(?=\d)/, '')}.`;
  const starts = pairs.map(pair => start(pair.slice(name.length + 1)));
  const isNamed = isComponentIn([name]);
  const isWanted = memoize((version: string) =>
    starts.some(wanted => start(version).startsWith(wanted)),
  );
  return ({ argoCd }) =>
    Boolean(
      argoCd?.components.some(
        ({ id, version }) => version && isNamed(id) && isWanted(version),
      ),
    );
}

/** A row matches a filter when all of these hold. */
export function predicatesOf(filter: FleetFilter): RowPredicate[] {
  const tests: Record<keyof FleetFilter, RowPredicate['holds'][]> = {
    search: (filter.search?.toLowerCase().match(/\S+/g) ?? []).map(
      word => row => row.text.includes(word),
    ),
    owner: anyOf(
      filter.owner?.map(owner => normalizeOwner(owner) ?? owner),
      row => row.owner,
    ),
    phase: anyOf(filter.phase, row => shownPhase(row.summary)),
    pool: anyOf(filter.pool, row => row.pool?.name),
    namespace: anyOf(filter.namespace, row => row.entry.ref.namespace),
    target: anyOf(filter.target, row => row.entry.ref.target),
    profile: anyOf(filter.profile, row => row.entry.ref.profile),
    component: (filter.component ?? []).map(name => {
      const isNamed = isComponentIn([name]);
      return row => row.components.some(({ id }) => isNamed(id));
    }),
    health: hasHealth(filter),
    version: byKey(filter.version).map(runsVersion),
    diagnosis: anyOf(filter.diagnosis, row => row.summary.diagnosis?.id),
    label: byKey(filter.label).map(
      ([, choices]) =>
        row =>
          choices.some(label => row.labels.includes(label)),
    ),
  };
  return Object.entries(tests).flatMap(([field, list]) =>
    list.map(holds => ({ field: field as keyof FleetFilter, holds })),
  );
}
