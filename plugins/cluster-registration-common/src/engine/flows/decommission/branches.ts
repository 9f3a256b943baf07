import { entityNameOf } from '../../fleet/entityName';
import type { ResourceRef } from '../../fleet/ResourceRef';
import type { ProfileData } from '../../profile/Profile';

/**
 * What the branches that decommission a resource start with. `<mode>/<step>`
 * follows, so that an open pull request says which step is under way.
 */
export function decommissionBranchPrefix(
  ref: ResourceRef,
  profile: Pick<ProfileData, 'entity'>,
): string {
  // Two namespaces can hold a file of one name, and removing one is how that is mended.
  return `decommission/${ref.namespace ?? '_'}/${entityNameOf(ref, profile)}/`;
}
