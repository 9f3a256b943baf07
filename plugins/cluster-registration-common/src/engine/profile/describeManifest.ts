import type { LiveResource } from '../manifest/types';
import { applyDefaults } from '../schema/applyDefaults';
import { describeLabelMap, labelMapOf } from './declared/labelMap';
import { withoutSecrets } from './declared/withoutSecrets';
import { describeFields } from './describeFields';
import type { Description } from './hooks/Description';
import type { ProfileContext } from './hooks/ProfileContext';
import type { Profile } from './Profile';

/** Describes a valid manifest in the profile's words, or else field by field. */
export function describeManifest(
  manifest: LiveResource,
  profile: Profile,
  context: ProfileContext,
): Description {
  const own = profile.describe?.(
    applyDefaults(manifest, profile.schema),
    context,
  );
  if (own) {
    return own;
  }
  const settings = describeFields(manifest, profile);
  const labelMap = labelMapOf(profile);
  return {
    features: [],
    settings,
    prerequisites: [],
    ...(labelMap &&
      describeLabelMap(labelMap, withoutSecrets(manifest, profile), settings)),
  };
}
