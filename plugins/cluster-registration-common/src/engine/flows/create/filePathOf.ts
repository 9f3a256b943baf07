import { BUILT_IN_PROFILES } from '../../../kinds/builtInProfiles';
import type { ResourceRef } from '../../fleet/ResourceRef';

/** Where a new manifest goes. Resources of two configured kinds may share a name, but not a file. */
export function filePathOf(ref: ResourceRef, template: string): string {
  const { name, namespace = '_', profile } = ref;
  const isDistinct =
    template.includes('{profile}') ||
    BUILT_IN_PROFILES.some(({ id }) => id === profile);
  const values: Record<string, string> = {
    name: isDistinct ? name : `${name}.${profile}`,
    namespace,
    profile,
  };
  return template.replace(/{(\w+)}/g, (_, key) => values[key]);
}
