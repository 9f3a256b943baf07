import type { JsonObject } from '@backstage/types';
import mergeWith from 'lodash/mergeWith';
import sortBy from 'lodash/sortBy';
import type { LiveResource, Manifest } from '../../../engine/manifest/types';
import type { ProfileContext } from '../../../engine/profile/hooks/ProfileContext';
import { ENVIRONMENT_LABEL } from '../constants';
import type { ClusterRegistrationSpec } from '../generated/types';
import type { ClusterRegistration, RegistrationEnvironment } from '../types';

/**
 * The defaults that a registration gets: the data of every EnvironmentConfig
 * with its environment's label, merged in the order of their names, as the
 * Composition's first step does it.
 */
export function selectEnvironment(
  spec: ClusterRegistrationSpec | undefined,
  environmentConfigs: readonly (LiveResource & { data?: JsonObject })[],
): RegistrationEnvironment {
  const name = environmentName({ spec });
  const selected = environmentConfigs.filter(
    config => config.metadata.labels?.[ENVIRONMENT_LABEL] === name,
  );
  return sortBy(selected, config => config.metadata.name).reduce(
    (merged, config) => mergeWith(merged, config.data, replaceLists),
    {},
  );
}

function replaceLists(_earlier: unknown, later: unknown): unknown {
  return Array.isArray(later) ? later : undefined;
}

export const ENVIRONMENT_PATH = 'spec.environmentConfig';

export function environmentName({
  spec,
}: Pick<ClusterRegistration, 'spec'>): string {
  return spec?.environmentConfig ?? 'default';
}

/** Nothing while the EnvironmentConfigs are not known. */
export function environmentOf(
  { spec }: Pick<Manifest, 'spec'>,
  { related }: ProfileContext,
): RegistrationEnvironment | undefined {
  return related && selectEnvironment(spec, related);
}
