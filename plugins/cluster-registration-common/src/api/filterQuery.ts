import { FLEET_FACETS } from '../engine/fleet/FleetFilter';
import type { FleetFilter } from '../engine/generated/requests';

/** Writes a filter as a URL's query, with a parameter for each value. */
export function filterToQuery(filter: FleetFilter): URLSearchParams {
  const query = new URLSearchParams(
    filter.search ? { search: filter.search } : {},
  );
  for (const facet of FLEET_FACETS) {
    filter[facet]?.forEach(value => query.append(facet, value));
  }
  return query;
}

/** The reverse of {@link filterToQuery}. It skips other parameters, and checks no value. */
export function filterFromQuery(query: URLSearchParams): FleetFilter {
  const search = query.get('search');
  return {
    ...(search && { search }),
    ...Object.fromEntries(
      FLEET_FACETS.filter(facet => query.has(facet)).map(facet => [
        facet,
        query.getAll(facet),
      ]),
    ),
  };
}
