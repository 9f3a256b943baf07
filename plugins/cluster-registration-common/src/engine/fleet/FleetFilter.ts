import type { FleetFilter } from '../generated/requests';
import type { ShownPhase } from '../status/shownPhase';

/** The fields of a filter that take a list. */
export const FLEET_FACETS = [
  'phase',
  'owner',
  'pool',
  'component',
  'health',
  'version',
  'diagnosis',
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

/**
 * What `health` takes, the most urgent first. Those with a capital are the states of a component.
 * `broken` is Failed, Degraded, or Missing on a cluster that Argo CD blocks.
 */
export const HEALTH_VALUES = [
  'broken',
  'Failed',
  'Degraded',
  'Missing',
  'unreachable',
  'Progressing',
  'Removing',
  'Unknown',
  'unchecked',
  'Healthy',
] as const;

export type HealthValue = (typeof HEALTH_VALUES)[number];

/** Whether the answer depends on what Argo CD says. */
export function asksArgoCd({ health, version }: FleetFilter): boolean {
  return Boolean(
    version?.length || health?.some(value => value !== 'unchecked'),
  );
}
