import { isWithin } from '../findings/fieldPath';
import type { LiveResource, ResourceType } from '../manifest/types';
import type { ProfileContext } from '../profile/Profile';
import type { Claim } from './types';

/** A profile, or a rival kind. */
type Claimer = {
  type: ResourceType;
  claims?(resource: LiveResource, context: ProfileContext): Claim[];
};

/**
 * People can commit anything. A manifest that is too wrong to say what it claims cannot be applied either.
 *
 * @param unknown - the fields that a tool fills in on the way to the cluster
 */
export function claimsOf(
  resource: LiveResource,
  { claims }: Claimer,
  context: ProfileContext,
  unknown: { path: string }[] = [],
): Claim[] {
  try {
    return (claims?.(resource, context) ?? []).filter(
      claim =>
        !unknown.some(
          ({ path }) =>
            isWithin(path, claim.path) || isWithin(claim.path, path),
        ),
    );
  } catch {
    return [];
  }
}
