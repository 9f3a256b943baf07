import {
  type Finding,
  type Manifest,
  type ValidationContext,
  validateManifest,
  withValuesFrom,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import isEqual from 'lodash/isEqual';
import { resolve } from 'node:path';
import type { FoundManifest } from './scanSources';

function couldBeApplied({ value, profile }: FoundManifest): boolean {
  return !validateManifest(value, profile, { previous: 'unknown' }).some(
    ({ code }) =>
      ['wrong-type', 'not-a-string', 'missing-field'].includes(code),
  );
}

function predecessor(
  { file }: FoundManifest,
  inBase: FoundManifest[],
): FoundManifest | undefined {
  return inBase.find(each => resolve(each.file) === resolve(file)) ?? inBase[0];
}

/** Only the cluster can convert an object from one version to another. */
export function noteConversion(
  found: FoundManifest,
  inBase: FoundManifest[],
): Finding[] {
  const old = predecessor(found, inBase);
  return old && old.profile !== found.profile
    ? [
        {
          severity: 'warning',
          code: 'not-checked',
          path: 'apiVersion',
          message: `Not checked: the rules on change, as the base has this in the version ${old.profile.type.version}.`,
        },
      ]
    : [];
}

/**
 * What a manifest replaces in the cluster, as far as the base tells.
 *
 * @param inBase - the base's manifests of the same object; overlays can have one each
 */
export function previousVersion(
  found: FoundManifest,
  inBase: FoundManifest[],
): ValidationContext['previous'] {
  const { value, profile } = found;
  const old = predecessor(found, inBase);
  if (!old) {
    return 'none';
  }
  if (old.profile !== profile) {
    return 'unknown';
  }
  // What the API server refused is not what runs, and must not block its own mending.
  if (!isEqual(old.value, value) && !couldBeApplied(old)) {
    return 'unknown';
  }
  // What a tool filled in may well have been the value that is written now.
  const manifest = withValuesFrom(old.value, old.unknown, value) as Manifest;
  return profile.assumeLive?.(manifest) ?? manifest;
}
