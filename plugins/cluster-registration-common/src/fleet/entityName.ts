import type { ProfileData } from '../profile/Profile';
import { type ResourceRef, formatResourceRef } from './ResourceRef';

const MAX_LENGTH = 63;

/** FNV-1a, as browsers have no synchronous digest. */
function shortHash(text: string): string {
  let hash = 0x811c9dc5;
  for (let index = 0; index < text.length; index++) {
    hash = Math.imul(hash ^ text.charCodeAt(index), 0x01000193);
  }
  return (hash >>> 0).toString(16).padStart(8, '0');
}

/** A name that no other resource has, for its catalog entity. */
export function entityNameOf(
  ref: ResourceRef,
  profile: Pick<ProfileData, 'entity'>,
): string {
  if (profile.entity.namedAsResource) {
    return ref.name;
  }
  // The underscore keeps it apart from every Kubernetes name.
  const suffix = `_${shortHash(formatResourceRef(ref))}`;
  const readable = `${ref.name}-${ref.profile}`;
  return readable.slice(0, MAX_LENGTH - suffix.length) + suffix;
}

export function entityRefOf(
  ref: ResourceRef,
  profile: Pick<ProfileData, 'entity'>,
): string {
  return `resource:default/${entityNameOf(ref, profile)}`;
}
