import {
  type Manifest,
  type ValidationContext,
  validateManifest,
} from '@cluster-registration/backstage-plugin-cluster-registration-common';
import isEqual from 'lodash/isEqual';
import { resolve } from 'node:path';
import type { FoundManifest } from './scanSources';

function couldBeApplied({ value, profile }: FoundManifest): boolean {
  return !validateManifest(value, profile, { previous: 'unknown' }).some(
    ({ code }) =>
      ['wrong-type', 'not-a-string', 'missing-field'].includes(code),
  );
}

/**
 * What a manifest replaces in the cluster, as far as the base tells.
 *
 * @param namesakes - the base's manifests of the same object; overlays can have one each
 */
export function previousVersion(
  { value, file, profile }: FoundManifest,
  namesakes: FoundManifest[],
): ValidationContext['previous'] {
  const old =
    namesakes.find(each => resolve(each.file) === resolve(file)) ??
    namesakes[0];
  if (!old) {
    return 'none';
  }
  // What the API server refused is not what runs, and must not block its own mending.
  if (!isEqual(old.value, value) && !couldBeApplied(old)) {
    return 'unknown';
  }
  const manifest = old.value as Manifest;
  return profile.assumeLive?.(manifest) ?? manifest;
}
