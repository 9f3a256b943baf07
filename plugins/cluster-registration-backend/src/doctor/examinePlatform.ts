import type { JsonObject } from '@backstage/types';
import type {
  DoctorCheck,
  DoctorResult,
  Profile,
  ResourceType,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { once, unionBy } from 'lodash';
import { readDefaultEnvironment } from '../kinds/defaultEnvironment';
import type { Platform, Platforms } from '../kinds/Platform';
import { checkComposition, isComposed } from './checkComposition';
import { checkDefinition, checkDependency } from './checkDefinition';
import { checkRequirements } from './checkRequirements';
import type { Examination } from './Examination';
import { attempt } from './results';

/** The profiles, and those that they compose. */
function withComposed(profiles: Profile[], platforms: Platforms): Profile[] {
  const composed = profiles.flatMap(
    ({ id }) => platforms.get(id)?.composes ?? [],
  );
  return unionBy(profiles, composed, 'id');
}

/** Those that the profiles' resources rest on. */
export function platformsOf(
  profiles: Profile[],
  platforms: Platforms,
): Platform[] {
  return withComposed(profiles, platforms).flatMap(
    ({ id }) => platforms.get(id) ?? [],
  );
}

/** Whether the cluster has all that turns a merged file into a ready resource. */
export function examinePlatform(
  exam: Examination,
  fixIfNotRun: string,
): Promise<DoctorCheck>[] {
  const { profiles, installed, platforms, profileLoader, backend, operator } =
    exam;
  const check = (
    id: DoctorCheck['id'],
    { kind }: ResourceType,
    run: () => Promise<DoctorResult>,
  ): Promise<DoctorCheck> => attempt({ id, subject: kind }, fixIfNotRun, run);
  const environment = once(() => readDefaultEnvironment(backend));
  const dependencies = platformsOf(profiles, platforms).flatMap(
    each => each.dependencies ?? [],
  );

  return [
    ...profiles.map(profile =>
      check('definition', profile.type, () =>
        checkDefinition(profile, platforms.get(profile.id), backend),
      ),
    ),
    ...dependencies.map(each =>
      check('definition', each.type, () =>
        checkDependency(each, each.inOperatorCluster ? operator : backend),
      ),
    ),
    ...withComposed(installed, platforms).flatMap(profile => {
      const { id, type } = profile;
      const xrd = profileLoader.schemaSourceOf(id)?.xrd;
      const { checkEnvironment, requirements } = platforms.get(id) ?? {};
      return [
        isComposed(profile, xrd) &&
          check('composition', type, () =>
            checkComposition(type, xrd, backend),
          ),
        checkEnvironment &&
          check('environment', type, () =>
            environment().then(read => checkEnvironment(read, profile)),
          ),
        requirements &&
          check('requirements', type, async () => {
            const { data } = await environment();
            return checkRequirements(requirements(data as JsonObject), exam);
          }),
      ].flatMap(each => each || []);
    }),
  ];
}
