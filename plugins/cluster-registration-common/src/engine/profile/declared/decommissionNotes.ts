import { fillIn } from '../../manifest/fillIn';
import type { LiveResource } from '../../manifest/types';
import { applyDefaults } from '../../schema/applyDefaults';
import type { ProfileData } from '../Profile';
import { holds } from './expressions';
import { withoutSecrets } from './withoutSecrets';

/**
 * What the profile has to say to someone who removes this resource.
 *
 * @param resource - the live one, or else its manifest
 */
export function decommissionNotes(
  resource: LiveResource,
  profile: ProfileData,
): string[] {
  const self = applyDefaults(resource, profile.schema);
  return (profile.decommissionNotes ?? [])
    .filter(({ when }) => holds(when, { self }, profile.schema))
    .map(({ text }) => fillIn(text, withoutSecrets(self, profile)));
}
