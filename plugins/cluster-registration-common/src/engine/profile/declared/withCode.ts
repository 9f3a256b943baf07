import differenceBy from 'lodash/differenceBy';
import isEqual from 'lodash/isEqual';
import { parsePath } from '../../findings/fieldPath';
import { own } from '../../manifest/json';
import type { Manifest } from '../../manifest/types';
import { applyDefaults } from '../../schema/applyDefaults';
import { schemaAt } from '../../schema/schemaAt';
import type { Privilege } from '../hooks/Privilege';
import type { Profile, ProfileCode, ProfileData } from '../Profile';
import { firstValueAt, fieldsAt } from '../../manifest/fieldPatterns';
import { declaredArgoCdHook } from './argoCdCluster';
import { fieldDefaults } from './fieldDefaults';
import {
  labelMapOf,
  labelMapPrivileges,
  labelMapTraits,
  withSwitchesKept,
} from './labelMap';
import { missingCode } from './missingCode';

/** A field departs from its default with another value, or by leaving out one that the profile writes. */
function declaredPrivileges(
  manifest: Manifest,
  previous: Manifest | undefined,
  data: ProfileData,
): Privilege[] {
  const { fields = {}, schema } = data;
  const guarded = Object.entries(fields).filter(
    ([, field]) => field.privileged,
  );
  // By the owner who asks: a hand-over must not open what is the next one's.
  const { metadata } = previous ?? manifest;
  const written = guarded.length
    ? fieldDefaults({ ...manifest, metadata }, data)
    : {};
  return guarded.flatMap(([pattern, { privileged: power = '' }]) => {
    const field = schemaAt(schema, parsePath(pattern)) ?? {};
    const usual =
      own(written, pattern) === undefined
        ? undefined
        : applyDefaults(written[pattern], field);
    const found = fieldsAt(manifest, pattern);
    const before = previous && fieldsAt(previous, pattern);
    if (found.length === 0) {
      return usual === undefined || before?.length === 0
        ? []
        : [{ path: pattern, power }];
    }
    return (
      found
        .filter(({ value }) => !isEqual(value, usual ?? field.default))
        // A default may follow the owner, and a new one keeps what the resource had.
        .filter(each => !before?.some(old => isEqual(old, each)))
        .map(({ path }) => ({ path, power }))
    );
  });
}

/** The hooks that follow from `components` and `argoCdCluster`. */
function labelMapCode(
  data: ProfileData,
  { complete }: ProfileCode,
): Partial<Profile> {
  const components = labelMapOf(data);
  const { argoCdCluster } = data;
  if (!components) {
    return {};
  }
  return {
    traits: manifest => labelMapTraits(components, manifest),
    ...(argoCdCluster && {
      argoCd: declaredArgoCdHook(argoCdCluster, components, data),
      complete: (manifest, previous) =>
        withSwitchesKept(
          components,
          complete?.(manifest, previous) ?? manifest,
          previous,
        ),
    }),
  };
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
  const labelMap = labelMapOf(data);
  return {
    ...code,
    ...data,
    ...labelMapCode(data, code),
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
      ...declaredPrivileges(manifest, previous, data),
      ...(labelMap ? labelMapPrivileges(labelMap, manifest) : []),
    ],
  };
}
