import type { FleetFilter } from '../generated/requests';
import type { ShownPhase } from '../status/shownPhase';

/** The fields of a filter that take a list. */
export const FLEET_FACETS = [
  'phase',
  'owner',
  'pool',
  'component',
  'label',
  'namespace',
  'target',
  'profile',
] as const satisfies FleetFacet[];

/**
 * The name of a filter's field that takes a list.
 *
 * @public
 */
export type FleetFacet = Exclude<keyof FleetFilter, 'search'>;

/** What `phase` takes, in the order in which a resource goes through them. */
export const PHASES = [
  'Proposed',
  'Merged',
  'Provisioning',
  'Exists',
  'Ready',
  'Blocked',
  'Decommissioning',
] as const satisfies ShownPhase[];
