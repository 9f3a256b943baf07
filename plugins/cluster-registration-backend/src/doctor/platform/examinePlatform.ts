import type { JsonObject } from '@backstage/types';
import {
  BUILT_IN_PROFILES,
  CLUSTERBOOK_CLUSTER,
  type DoctorCheck,
  type Profile,
  type ResourceType,
  clusterProfile,
  selectEnvironment,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { once, unionBy } from 'lodash';
import type { Account } from '../../kubernetes/Account';
import type { ProfileLoader } from '../../registry/profiles/ProfileLoader';
import { type Verdict, attempt } from '../verdicts';
import { checkComposition, isComposed } from './checkComposition';
import { checkDefinition, checkDependency } from './checkDefinition';
import { ENVIRONMENT_CHECKS, readDefaultEnvironment } from './checkEnvironment';
import { checkRequirements } from './checkRequirements';
import { REQUIREMENTS } from './requirements';

export type PlatformScope = {
  /** Those that the target serves. */
  profiles: Profile[];
  /** Those of them whose kind the cluster has. */
  installed: Profile[];
  loader: ProfileLoader;
  backend: Account;
  operator: Account;
};

export const PROVIDER_OBJECT: ResourceType = {
  group: 'kubernetes.m.crossplane.io',
  version: 'v1alpha1',
  kind: 'Object',
  plural: 'objects',
  namespaced: true,
};

/** A Cluster is made of the other built-in kinds, whether or not the target serves them. */
export function withParts(profiles: Profile[]): Profile[] {
  return profiles.some(({ id }) => id === clusterProfile.id)
    ? unionBy(profiles, BUILT_IN_PROFILES, 'id')
    : profiles;
}

export function registersClusters(profiles: Profile[]): boolean {
  return withParts(profiles).some(({ id }) => id === BUILT_IN_PROFILES[0].id);
}

/** Whether the cluster has all that turns a merged file into a ready resource. */
export function examinePlatform(
  { profiles, installed, loader, backend, operator }: PlatformScope,
  fixIfNotRun: string,
): Promise<DoctorCheck>[] {
  const check = (
    id: DoctorCheck['id'],
    { kind }: ResourceType,
    run: () => Promise<Verdict>,
  ): Promise<DoctorCheck> => attempt({ id, subject: kind }, fixIfNotRun, run);
  const environment = once(() => readDefaultEnvironment(backend));
  const dependencies: [ResourceType, string, Account][] = registersClusters(
    profiles,
  )
    ? [
        [PROVIDER_OBJECT, 'provider-kubernetes', backend],
        [CLUSTERBOOK_CLUSTER, 'clusterbook-operator', operator],
      ]
    : [];

  return [
    ...profiles.map(profile =>
      check('definition', profile.type, () =>
        checkDefinition(profile, backend),
      ),
    ),
    ...dependencies.map(([type, owner, account]) =>
      check('definition', type, () => checkDependency(type, owner, account)),
    ),
    ...withParts(installed).flatMap(profile => {
      const { id, type } = profile;
      const xrd = loader.schemaSourceOf(id)?.xrd;
      const checkDefaults = ENVIRONMENT_CHECKS.get(id);
      const requirementsIn = REQUIREMENTS.get(id);
      return [
        isComposed(profile, xrd) &&
          check('composition', type, () =>
            checkComposition(type, xrd, backend),
          ),
        checkDefaults &&
          check('environment', type, () => environment().then(checkDefaults)),
        requirementsIn &&
          check('requirements', type, async () => {
            const data = selectEnvironment(undefined, await environment());
            return checkRequirements(
              requirementsIn(data as JsonObject),
              backend,
              operator,
            );
          }),
      ].flatMap(each => each || []);
    }),
  ];
}
