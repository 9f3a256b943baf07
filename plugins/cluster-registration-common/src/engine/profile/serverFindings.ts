import type { JsonObject } from '@backstage/types';
import type { Finding } from '../findings/Finding';
import { isWithin } from '../findings/fieldPath';
import { apiVersionOf } from '../manifest/resourceType';
import type { LiveResource } from '../manifest/types';
import { plainProfile } from './plainProfile';
import type { Profile } from './Profile';
import { validateManifest } from './validateManifest';
import { findSecrets } from './declared/findSecrets';

/**
 * What the API server itself would say of a manifest, in whichever version it
 * serves. It knows nothing of what the profile adds.
 */
export function serverFindings(
  manifest: JsonObject,
  profile: Profile,
  live: LiveResource | undefined,
): Finding[] {
  const { type, schema } =
    profile.versions?.find(
      each => apiVersionOf(each.type) === manifest.apiVersion,
    ) ?? profile;
  // Only the API server can convert the live object to the file's version.
  const comparable = type.version === profile.type.version ? live : undefined;
  const secrets = findSecrets(manifest, profile);
  return validateManifest(
    manifest,
    { ...plainProfile({ type, schema }), noun: profile.noun },
    { previous: comparable ?? (live ? 'unknown' : 'none') },
  ).map(finding =>
    secrets.some(
      ({ path }) =>
        isWithin(finding.path, path) || isWithin(path, finding.path),
    )
      ? { ...finding, message: 'This is not valid.', hint: undefined }
      : finding,
  );
}
