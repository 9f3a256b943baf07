import {
  FLEET_FACETS,
  type FacetValue,
  type FleetComponent,
  type FleetFacet,
  type FleetFilter,
  MAX_FACET_VALUES,
  type ResourcesResponse,
  isComponentIn,
  shownPhase,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { mapValues, memoize, sortBy } from 'lodash';
import { compareText } from '../rows/compareText';
import { healthValuesOf } from '../rows/healthValuesOf';
import { predicatesOf } from '../rows/predicatesOf';
import type { Row } from '../rows/toRow';

type Value = string | FleetComponent | undefined;

type Counter = (row: Row, count: (value: Value) => void) => void;

function countersFor(filter: FleetFilter): Record<FleetFacet, Counter> {
  const isAsked = isComponentIn(filter.component);
  // A fleet has few distinct pairs, and joining each anew is most of a query's work.
  const pair = memoize((id: string) =>
    memoize((version: string) => `${id}=${version}`),
  );
  return {
    phase: (row, count) => count(shownPhase(row.summary)),
    owner: (row, count) => count(row.owner),
    pool: (row, count) => count(row.pool?.name),
    component: (row, count) => row.components.forEach(count),
    health: (row, count) => healthValuesOf(row, isAsked).forEach(count),
    version: (row, count) =>
      row.argoCd?.components.forEach(({ id, version }) => {
        if (version && isAsked(id)) {
          count(pair(id)(version));
        }
      }),
    diagnosis: (row, count) => count(row.summary.diagnosis?.id),
    label: (row, count) => row.labels.forEach(count),
    namespace: (row, count) => count(row.entry.ref.namespace),
    target: (row, count) => count(row.entry.ref.target),
    profile: (row, count) => count(row.entry.ref.profile),
  };
}

class Tally {
  private readonly counted = new Map<string, FacetValue>();

  readonly count = (item: Value): void => {
    if (item === undefined) {
      return;
    }
    const value = typeof item === 'string' ? item : item.id;
    const known = this.counted.get(value);
    if (known) {
      known.count++;
    } else {
      const words =
        typeof item === 'string'
          ? {}
          : { title: item.title, group: item.group };
      this.counted.set(value, { value, count: 1, ...words });
    }
  };

  values(): FacetValue[] {
    return sortBy([...this.counted.values()], ({ count }) => -count)
      .slice(0, MAX_FACET_VALUES)
      .sort((a, b) => compareText(a.value, b.value));
  }
}

/**
 * The rows that match, and the values that can be chosen. A facet is counted
 * without its own choices, so that its other values stay on offer.
 */
export function filterAndCount(
  rows: Row[],
  filter: FleetFilter,
): { matches: Row[] } & Pick<ResourcesResponse, 'facets' | 'unchecked'> {
  const counters = countersFor(filter);
  const predicates = predicatesOf(filter);
  const tallies = mapValues(counters, () => new Tally());
  const matches: Row[] = [];
  let unchecked = 0;
  for (const row of rows) {
    const failed = predicates.filter(({ holds }) => !holds(row));
    if (
      row.argoCdUnread &&
      failed.every(({ field }) => field === 'health' || field === 'version')
    ) {
      unchecked++;
    }
    if (failed.length === 0) {
      matches.push(row);
      FLEET_FACETS.forEach(facet => counters[facet](row, tallies[facet].count));
      continue;
    }
    // Words and components only ever narrow a list.
    const [{ field }] = failed;
    if (
      field !== 'search' &&
      field !== 'component' &&
      failed.every(each => each.field === field)
    ) {
      counters[field](row, tallies[field].count);
    }
  }
  return {
    matches,
    unchecked,
    facets: mapValues(tallies, tally => tally.values()),
  };
}
