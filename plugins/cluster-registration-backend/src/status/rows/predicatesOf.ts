import {
  type FleetFilter,
  normalizeOwner,
  shownPhase,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { groupBy } from 'lodash';
import type { Row } from './toRow';

type RowPredicate = { field: keyof FleetFilter; holds(row: Row): boolean };

function anyOf(
  wanted: string[] | undefined,
  valueOf: (row: Row) => string | undefined,
): RowPredicate['holds'][] {
  const set = new Set<string | undefined>(wanted);
  return set.size ? [row => set.has(valueOf(row))] : [];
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
    component: (filter.component ?? []).map(
      wanted => row =>
        row.components.some(
          ({ id }) => id === wanted || id.endsWith(`.${wanted}`),
        ),
    ),
    label: Object.values(
      groupBy(filter.label, label => label.split('=')[0]),
    ).map(choices => row => choices.some(label => row.labels.includes(label))),
  };
  return Object.entries(tests).flatMap(([field, list]) =>
    list.map(holds => ({ field: field as keyof FleetFilter, holds })),
  );
}
