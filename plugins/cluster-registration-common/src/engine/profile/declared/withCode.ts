import isEqual from 'lodash/isEqual';
import { BUILT_IN_PROFILES } from '../../../kinds/builtInProfiles';
import { parsePath } from '../../findings/fieldPath';
import { own } from '../../manifest/json';
import type { Manifest } from '../../manifest/types';
import { schemaAt } from '../../schema/schemaAt';
import type { Privilege } from '../hooks/Privilege';
import type { Profile, ProfileCode, ProfileData } from '../Profile';
import { fieldAt, fieldsAt } from '../../manifest/fieldPatterns';
import { PROFILE_CODE } from '../../../kinds/profileCode';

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

/**
 * Crossplane's usual fields, for a kind without code. Nothing says which values
 * are the ordinary ones there, so only a team's own lists limit them.
 */
function conventionalPrivileges(manifest: Manifest): Privilege[] {
  const text = (path: string): string[] => {
    const value = fieldAt(manifest, path);
    return typeof value === 'string' ? [value] : [];
  };
  const isTeamsOwn =
    manifest.metadata.namespace &&
    text('spec.providerConfigRef.kind').includes('ProviderConfig');
  return [
    ...text('spec.environmentConfig').map(environment => ({
      path: 'spec.environmentConfig',
      environment,
    })),
    ...(isTeamsOwn
      ? []
      : ['spec.providerConfigRef', 'spec.providerConfigRef.name']
    ).flatMap(path =>
      text(path).map(providerConfig => ({
        path,
        providerConfig,
        offeredBy: ['default'],
      })),
    ),
  ];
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
    privileges: (manifest, context, previous) => [
      ...(code.privileges?.(manifest, context, previous) ??
        conventionalPrivileges(manifest)),
      ...declaredPrivileges(manifest, data),
    ],
  };
}
