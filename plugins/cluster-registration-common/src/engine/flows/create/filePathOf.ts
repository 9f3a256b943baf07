import type { ResourceRef } from '../../fleet/ResourceRef';
import type { Profile } from '../../profile/Profile';

/** Where a new manifest goes. Resources of two configured kinds may share a name, but not a file. */
export function filePathOf(
  ref: ResourceRef,
  template: string,
  { builtIn }: Pick<Profile, 'builtIn'>,
): string {
  const { name, namespace = '_', profile } = ref;
  const isDistinct = builtIn || template.includes('{profile}');
  const values: Record<string, string> = {
    name: isDistinct ? name : `${name}.${profile}`,
    namespace,
    profile,
  };
  return template.replace(/{(\w+)}/g, (_, key) => values[key]);
}
