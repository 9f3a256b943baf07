import { COMPONENTS, type PlatformComponent } from '../catalogue';
import type { ClusterRegistrationSpec } from '../generated/types';

/** The components that are switched on, in the catalogue's order. */
export function enabledComponents(
  spec: ClusterRegistrationSpec | undefined,
): PlatformComponent[] {
  return COMPONENTS.filter(({ platform, key }) => {
    const toggles: Record<string, boolean | undefined> | undefined =
      spec?.platform?.[platform];
    return toggles?.[key] === true;
  });
}
