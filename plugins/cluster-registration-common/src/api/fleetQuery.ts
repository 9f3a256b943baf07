import type { ArgoCdHealth } from '../engine/status/argoCd/types';
import type { FleetFacet } from '../engine/fleet/FleetFilter';
import type { FleetFilter } from '../engine/generated/requests';
import type { Summary } from '../engine/status/types';
import type { FleetItem } from './types';

/** What a list can be sorted by. A leading `-` reverses the order. */
export const FLEET_ORDERS = ['name', 'phase', 'owner', 'pool'] as const;

export type FleetOrder = (typeof FLEET_ORDERS)[number];

/** What `GET /resources` takes. */
export type ResourcesQuery = FleetFilter & {
  /** One of {@link FLEET_ORDERS}. By default the name. */
  sort?: string;
  offset?: number;
  limit?: number;
};

/**
 * One resource in a list.
 *
 * @public
 */
export type FleetRow = FleetItem & {
  kind: string;
  summary: Summary;
  pool?: string;
  /** Their ids. */
  components: string[];
  /** Those of them that its catalogue no longer offers. Absent if there are none. */
  retired?: string[];
  /** Absent where Argo CD is not read. */
  argoCd?: ArgoCdHealth;
  /** Each as `key=value`. */
  labels: string[];
  /** Whether its repository or cluster cannot be read, so that it may be old. */
  stale: boolean;
  /** What the caller may ask for. */
  may: { change: boolean; decommission: boolean };
};

/**
 * A value that can be filtered by, and how many would match with it.
 *
 * @public
 */
export type FacetValue = {
  value: string;
  count: number;
  title?: string;
  group?: string;
};

/** A facet lists no more than this many values: the commonest. */
export const MAX_FACET_VALUES = 300;

/**
 * A source that cannot be read.
 *
 * @public
 */
export type Outage = {
  /** `profile`: one that is configured, but not served. `components`: a target's catalogue, in place of which the last or the default one is used. */
  source: 'git' | 'kubernetes' | 'argoCd' | 'profile' | 'components';
  name: string;
  /** When it was last read, as an ISO date. Absent if it never was. */
  currentAt?: string;
};

/**
 * A file on a target's base branch that cannot be read.
 *
 * @public
 */
export type UnreadableFile = {
  target: string;
  path: string;
  url: string;
  /** Absent if the cause has none, as with a symbolic link. */
  line?: number;
  message: string;
};

/**
 * `GET /resources`, with a filter and `sort`, `offset` and `limit`. Every number
 * counts only what the caller may read.
 *
 * @public
 */
export type ResourcesResponse = {
  items: FleetRow[];
  /** How many match the filter. */
  matching: number;
  /** How many there are without it. */
  total: number;
  facets: Record<FleetFacet, FacetValue[]>;
  /** For each target and profile among the items: the ids of the components that can be switched on there. */
  catalogues: { target: string; profile: string; offered: string[] }[];
  outages: Outage[];
  /** Of the targets asked for. No other filter applies to them. */
  unreadableFiles: UnreadableFile[];
  /** How many have components that are not checked, as Argo CD is not read. `health` and `version` do not narrow it. */
  unchecked: number;
  /** False during an outage, or if a filter by `health` or `version` met unchecked ones: items may then be old or missing. */
  complete: boolean;
};

export type PoolUsage = {
  name: string;
  /** The titles of the targets whose resources use it. */
  targets: string[];
  /** How many of the resources that the caller may read use it, and the addresses that they hold. */
  resources: number;
  addresses: number;
  /** As the pool's own server reports it, so it counts everybody's addresses. */
  size:
    | { outcome: 'known'; free: number; total: number }
    | { outcome: 'not-configured' | 'no-such-pool' }
    | { outcome: 'failed'; reason: string };
};

/** `GET /pools`. */
export type PoolsResponse = { pools: PoolUsage[] };
