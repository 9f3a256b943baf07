import type { JsonValue } from '@backstage/types';
import { type PathSegments, formatPath } from '../findings/fieldPath';
import { isJsonObject } from '../manifest/json';
import type { LiveResource } from '../manifest/types';
import { applyDefaults } from '../schema/applyDefaults';
import { withoutSecrets } from './declared/withoutSecrets';
import type { Description, Profile, ProfileContext } from './Profile';

function leaves(
  value: JsonValue | undefined,
  segments: PathSegments,
): Description['settings'] {
  if (isJsonObject(value)) {
    return Object.entries(value).flatMap(([key, child]) =>
      leaves(child, [...segments, key]),
    );
  }
  const text = typeof value === 'string' ? value : JSON.stringify(value);
  return [{ label: formatPath(segments), value: text, source: 'chosen' }];
}

/**
 * Describes a valid manifest in the profile's words, or else field by field.
 *
 * @public
 */
export function describeManifest(
  manifest: LiveResource,
  profile: Profile,
  context: ProfileContext,
): Description {
  return (
    profile.describe?.(applyDefaults(manifest, profile.schema), context) ?? {
      features: [],
      settings: leaves(withoutSecrets(manifest, profile).spec ?? {}, []),
      prerequisites: [],
    }
  );
}
