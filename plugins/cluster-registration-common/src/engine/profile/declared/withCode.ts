import differenceBy from 'lodash/differenceBy';
import isEqual from 'lodash/isEqual';
import { parsePath } from '../../findings/fieldPath';
import type { Manifest } from '../../manifest/types';
import { schemaAt } from '../../schema/schemaAt';
import type { Privilege } from '../hooks/Privilege';
import type { Profile, ProfileCode, ProfileData } from '../Profile';
import { firstValueAt, fieldsAt } from '../../manifest/fieldPatterns';
import { missingCode } from './missingCode';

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
    const value = firstValueAt(manifest, path);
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
export function withCode(
  data: ProfileData,
  given: ProfileCode & Pick<Profile, 'privileges' | 'forCatalogue'> = data.code
    ? missingCode(data.code)
    : {},
): Profile {
  const { diagnoses, ...code } =
    (data.components &&
      given.forCatalogue?.(data.components.catalogue, data.schema)) ??
    given;
  const { status } = data;
  return {
    ...code,
    ...data,
    status: diagnoses
      ? {
          ...status,
          diagnoses: [
            ...status.diagnoses,
            ...differenceBy(diagnoses, status.diagnoses, 'id'),
          ],
        }
      : status,
    privileges: (manifest, context, previous) => [
      ...(code.privileges?.(manifest, context, previous) ??
        conventionalPrivileges(manifest)),
      ...declaredPrivileges(manifest, data),
    ],
  };
}
