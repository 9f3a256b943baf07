import type { FleetEntry } from './types';

/**
 * Whether a controller made it for another resource, as Crossplane makes a
 * claim's composite. One that a controller only adopted still has its own file.
 */
export function isPartOfAnother({ live, merged }: FleetEntry): boolean {
  return (
    !merged &&
    Boolean(
      live?.metadata.ownerReferences?.some(owner => owner.controller) ||
      live?.metadata.labels?.['crossplane.io/claim-name'],
    )
  );
}
