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

/** A name that no other resource has. */
function qualifiedNameOf(ref: ResourceRef): string {
  // The underscore keeps it apart from every Kubernetes name.
  const suffix = `_${shortHash(formatResourceRef(ref))}`;
  const readable = `${ref.name}-${ref.profile}`;
  return readable.slice(0, MAX_LENGTH - suffix.length) + suffix;
}

/** The name of its catalog entity, unless something else has that. */
export function entityNameOf(
  ref: ResourceRef,
  profile: Pick<ProfileData, 'entity'>,
): string {
  return profile.entity.namedAsResource ? ref.name : qualifiedNameOf(ref);
}

export function entityRefOf(
  ref: ResourceRef,
  profile: Pick<ProfileData, 'entity'>,
): string {
  return `resource:default/${entityNameOf(ref, profile)}`;
}

/** Its entity while something else has the one of {@link entityRefOf}. */
export function qualifiedEntityRefOf(ref: ResourceRef): string {
  return `resource:default/${qualifiedNameOf(ref)}`;
}
