import type { Lookup } from '../../../engine/profile/hooks/Lookup';
import { mustExist } from '../../../engine/profile/hooks/mustExist';
import { CLUSTERBOOK_PROVIDER_CONFIG } from '../constants';
import { clusterbookSource } from '../pools/clusterbookApi';
import { rangeIsFree } from '../pools/lbRange';
import { poolHasRoom } from '../pools/pools';
import type { ResolvedRegistration } from '../settings/resolveRegistration';
import { nameIsFree } from './nameIsFree';

const PROVIDER_CONFIG = {
  group: 'kubernetes.m.crossplane.io',
  version: 'v1alpha1',
  kind: 'ClusterProviderConfig',
  plural: 'clusterproviderconfigs',
  namespaced: false,
};

export function registrationLookups(
  registration: ResolvedRegistration,
): Lookup[] {
  const { manifest, spec, addressPool, networkProviderConfig } = registration;
  const { name } = manifest.metadata;
  const { start, stop, count = 0 } = spec.network?.lbRange ?? {};
  const clusterbook = clusterbookSource(networkProviderConfig.value);
  return [
    nameIsFree(registration),
    ...(start && stop ? [rangeIsFree(start, stop, name, clusterbook)] : []),
    mustExist({
      source: 'cluster',
      type: PROVIDER_CONFIG,
      name: registration.providerConfigRef.value,
      path: 'spec.providerConfigRef',
    }),
    ...(addressPool
      ? [
          mustExist({
            source: 'operatorCluster',
            type: CLUSTERBOOK_PROVIDER_CONFIG,
            name: networkProviderConfig.value,
            path: 'spec.network.providerConfig',
          }),
          poolHasRoom(addressPool, name, 1 + count, clusterbook),
        ]
      : []),
  ];
}
