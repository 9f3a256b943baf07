import isEqual from 'lodash/isEqual';
import { BUILT_IN_PROFILES } from '../../builtInProfiles';
import { parsePath } from '../../findings/fieldPath';
import { own } from '../../manifest/json';
import type { Manifest } from '../../manifest/types';
import { schemaAt } from '../definition/schemaAt';
import type { Privilege, Profile, ProfileCode, ProfileData } from '../Profile';
import { fieldsAt } from './fieldPatterns';
import { PROFILE_CODE } from './profileCode';

function declaredPrivileges(
  manifest: Manifest,
  { fields = {}, schema }: ProfileData,
): Privilege[] {
  return Object.entries(fields).flatMap(([pattern, { privileged: power }]) =>
    power
      ? fieldsAt(manifest, pattern)
          .filter(
            ({ value }) =>
              !isEqual(value, schemaAt(schema, parsePath(pattern))?.default),
          )
          .map(({ path }) => ({ path, power }))
      : [],
  );
}

/** Makes a profile whole again from its data, which is all that can travel. */
export function withCode(data: ProfileData): Profile {
  const code: ProfileCode =
    BUILT_IN_PROFILES.find(({ id }) => id === data.id) ??
    own(PROFILE_CODE, data.code ?? '') ??
    {};
  return {
    ...code,
    ...data,
    privileges: (manifest, context) => [
      ...(code.privileges?.(manifest, context) ?? []),
      ...declaredPrivileges(manifest, data),
    ],
  };
}
