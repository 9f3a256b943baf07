import { isWithin } from '../findings/fieldPath';
import type { LiveResource } from '../manifest/types';
import type { Claim } from '../profile/hooks/Claim';
import type { ProfileContext } from '../profile/hooks/ProfileContext';
import type { Profile } from '../profile/Profile';

/**
 * People can commit anything. A manifest that is too wrong to say what it claims cannot be applied either.
 *
 * @param unknown - the fields that a tool fills in on the way to the cluster
 */
export function claimsOf(
  resource: LiveResource,
  { claims }: Pick<Profile, 'claims'>,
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
