import type { ResourceRef } from '@cluster-registration/backstage-plugin-cluster-registration-common';

/** The index groups by this, as a name may be taken across namespaces and targets. */
export function nameKey({
  profile,
  name,
}: Pick<ResourceRef, 'profile' | 'name'>): string {
  return `${profile}/${name}`;
}
