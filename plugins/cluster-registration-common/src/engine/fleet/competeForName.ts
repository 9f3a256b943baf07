import type { ProfileData } from '../profile/Profile';
import type { ResourceRef } from './ResourceRef';

type NamedResource = {
  ref: ResourceRef;
  profile: Pick<ProfileData, 'nameScopes'>;
};

/**
 * Whether two resources cannot both exist.
 *
 * @param sameCluster - whether their targets sync to one cluster
 */
export function competeForName(
  a: NamedResource,
  b: NamedResource,
  sameCluster: boolean,
): boolean {
  const sameObject =
    sameCluster &&
    a.ref.profile === b.ref.profile &&
    a.ref.namespace === b.ref.namespace;
  const sharedScope = a.profile.nameScopes.some(scope =>
    b.profile.nameScopes.includes(scope),
  );
  return a.ref.name === b.ref.name && (sameObject || sharedScope);
}
