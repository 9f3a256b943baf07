import type { JsonObject } from '@backstage/types';
import {
  AUTO_PROJECT_LABEL,
  COMPONENTS,
  NFS_GATE,
  PLATFORMS,
} from '../catalogue';

/** Each toggle's label as the ApplicationSets read it: under an umbrella, absent means on. */
export function togglesInEffect(labels: JsonObject): Record<string, string> {
  const toggles: Record<string, string> = {
    [AUTO_PROJECT_LABEL]: String(labels[AUTO_PROJECT_LABEL] === 'true'),
  };
  for (const platform of PLATFORMS) {
    const umbrella = labels[platform.label] === 'true';
    toggles[platform.label] = String(umbrella);
    for (const { id, label, optIn } of COMPONENTS.filter(
      each => each.platform === platform.id,
    )) {
      const gated = id === NFS_GATE.component && !(NFS_GATE.label in labels);
      toggles[label] = String(
        optIn
          ? labels[label] === 'true'
          : umbrella && labels[label] !== 'false' && !gated,
      );
    }
  }
  return toggles;
}
