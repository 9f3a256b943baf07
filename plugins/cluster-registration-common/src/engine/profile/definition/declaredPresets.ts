import type { JsonObject } from '@backstage/types';
import type { WithComponents } from '../../components/Catalogue';
import { switchByName } from '../../components/switchByName';
import type { Preset } from '../Profile';
import type { ProfileDefinition } from './ProfileDefinition';
import { ProfileError } from './ProfileError';

/**
 * Writes each preset's `components` out as the fields that switch them on.
 *
 * @throws ProfileError
 */
export function declaredPresets(
  { presets = [] }: ProfileDefinition,
  profile: WithComponents,
): Preset[] {
  return presets.map(({ components, ...preset }, index) => {
    if (!components) return { spec: {}, ...preset };
    const { manifest, findings } = switchByName(
      profile,
      { spec: preset.spec ?? {}, metadata: { labels: preset.labels } },
      Object.fromEntries(components.map(name => [name, true])),
    );
    ProfileError.throwIfAny(
      findings.map(each => ({ ...each, path: `presets[${index}].components` })),
    );
    const { labels } = manifest.metadata as Pick<Preset, 'labels'>;
    return {
      ...preset,
      spec: manifest.spec as JsonObject,
      ...(labels && { labels }),
    };
  });
}
