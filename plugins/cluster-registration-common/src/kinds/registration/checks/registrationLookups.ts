import type {
  Lookup,
  SuggestionSource,
} from '../../../engine/profile/hooks/Lookup';
import { mustExist } from '../../../engine/profile/hooks/mustExist';
import { CLUSTERBOOK_PROVIDER_CONFIG } from '../constants';
import { rangeIsFree } from '../pools/lbRange';
import { poolHasRoom, poolsOf } from '../pools/pools';
import { resolveSettings } from '../settings/resolveSettings';
import type { ClusterRegistration, RegistrationEnvironment } from '../types';
import { nameIsFree } from './nameIsFree';

const PROVIDER_CONFIG = {
  group: 'kubernetes.m.crossplane.io',
  version: 'v1alpha1',
  kind: 'ClusterProviderConfig',
  plural: 'clusterproviderconfigs',
  namespaced: false,
};

export function registrationLookups(
  manifest: ClusterRegistration,
  environment: RegistrationEnvironment | undefined,
): Lookup[] {
  const { name } = manifest.metadata;
  const { start, stop, count = 0 } = manifest.spec?.network?.lbRange ?? {};
  const settings = resolveSettings(manifest, environment);
  const pool = settings.reservesAddress.value
    ? settings.pool?.value
    : undefined;
  return [
    nameIsFree(manifest, settings),
    ...(start && stop
      ? [rangeIsFree(start, stop, name, poolsOf(settings).read.source)]
      : []),
    mustExist({
      source: 'cluster',
      type: PROVIDER_CONFIG,
      name: settings.providerConfigRef.value,
      path: 'spec.providerConfigRef',
    }),
    ...(pool
      ? [
          mustExist({
            source: 'operatorCluster',
            type: CLUSTERBOOK_PROVIDER_CONFIG,
            name: settings.networkProviderConfig.value,
            path: 'spec.network.providerConfig',
          }),
          poolHasRoom(pool, name, 1 + count, settings),
        ]
      : []),
  ];
}

export function registrationSuggestions(
  manifest: ClusterRegistration,
  environment: RegistrationEnvironment | undefined,
): SuggestionSource[] {
  return [poolsOf(resolveSettings(manifest, environment))];
}
