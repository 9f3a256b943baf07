import { suggest } from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import type { Target } from './Target';

/** Throws if a target's `entities` name a profile that is neither registered nor configured. */
export function checkEntityProfiles(
  targets: Target[],
  profiles: { id: string }[],
): void {
  const known = profiles.map(({ id }) => id);
  for (const { config } of targets) {
    config.entities.forEach((template, index) => {
      const unknown = template.profiles?.find(id => !known.includes(id));
      if (unknown !== undefined) {
        throw new Error(
          `entities[${index}].profiles of target '${config.id}' has '${unknown}', which is no profile. ${suggest(unknown, known)}`,
        );
      }
    });
  }
}
