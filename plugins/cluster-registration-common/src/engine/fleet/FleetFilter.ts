import type { ShownPhase } from '../status/shownPhase';
import type { Phase } from '../status/types';

/**
 * Selects resources. Every field that is given must match, and a list matches
 * by any of its values unless it says otherwise.
 *
 * @public
 */
export type FleetFilter = {
  /** Words that must all occur in the name, namespace, owner, description, pool, facts or labels. */
  search?: string;
  /** Entity references. A bare name is a group's. */
  owner?: string[];
  /** What merely exists is found under `Exists`, and not under `Provisioning`. */
  phase?: (Phase | 'Exists')[];
  pool?: string[];
  /** Ids such as `cicd.tekton`, or their last part. All must be switched on. */
  component?: string[];
  /** Such as `env=dev`. Every key must have one of the values given for it. */
  label?: string[];
  namespace?: string[];
  target?: string[];
  profile?: string[];
};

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
export const PHASES: readonly ShownPhase[] = [
  'Proposed',
  'Merged',
  'Provisioning',
  'Exists',
  'Ready',
  'Blocked',
  'Decommissioning',
];
