import type { FleetEntry } from './types';

/**
 * Whether a controller made it for another resource, as Crossplane makes a
 * claim's composite. One that a controller only adopted still has its own file.
 * One that the profile does not serve is as little the portal's business.
 */
export function isPartOfAnother({
  live,
  merged,
  unserved,
}: FleetEntry): boolean {
  return (
    !merged &&
    Boolean(
      unserved ||
      live?.metadata.ownerReferences?.some(owner => owner.controller) ||
      live?.metadata.labels?.['crossplane.io/claim-name'],
    )
  );
}
