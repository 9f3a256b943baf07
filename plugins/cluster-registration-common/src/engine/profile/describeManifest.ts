import type { LiveResource } from '../manifest/types';
import { applyDefaults } from '../schema/applyDefaults';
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
  return (
    profile.describe?.(applyDefaults(manifest, profile.schema), context) ?? {
      features: [],
      settings: describeFields(manifest, profile),
      prerequisites: [],
    }
  );
}
