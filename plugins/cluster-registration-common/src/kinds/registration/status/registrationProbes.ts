import type { JsonValue } from '@backstage/types';
import type { LiveResource } from '../../../engine/manifest/types';
import { pathOf } from '../../../engine/profile/hooks/mustExist';
import type { Observations, Probe } from '../../../engine/profile/hooks/Probe';
import { CLUSTERBOOK_CLUSTER, CLUSTERBOOK_PROVIDER_CONFIG } from '../constants';
import {
  addressesIn,
  clusterbookSource,
  readAddresses,
} from '../pools/clusterbookApi';
import type { ResolvedRegistration } from '../settings/resolveRegistration';

const FINALIZER = `${CLUSTERBOOK_CLUSTER.group}/finalizer`;

// Where upstream's manifests put it. It holds no Lease that could be looked at instead.
const OPERATOR =
  '/apis/apps/v1/namespaces/clusterbook-system/deployments/clusterbook-operator';

function addressFor(name: string, body: JsonValue | undefined): string {
  if (body === undefined) {
    return 'no-such-pool';
  }
  const addresses = addressesIn(body);
  if (addresses.some(({ cluster, status }) => cluster === name && status)) {
    return 'reserved';
  }
  return addresses.some(({ status }) => !status) ? 'free' : 'none-free';
}

function probeIfFound(
  path: string,
  observe: (found: LiveResource) => Observations,
): Probe {
  return {
    read: { source: 'operatorCluster', path },
    observe: body => (body ? observe(body as LiveResource) : {}),
  };
}

/** How far the operator has come with a registration that waits for it. Only the first read is the cluster's own. */
export function registrationProbes(
  registration: ResolvedRegistration,
): Probe[] {
  const { manifest, environment, addressPool: pool } = registration;
  // Without the environment, the pool and the provider config would be guesses.
  if (manifest.status?.reason !== 'WaitingForOperator' || !environment) {
    return [];
  }
  const { name } = manifest.metadata;
  const providerConfig = registration.networkProviderConfig.value;
  const secret = registration.kubeconfigSecret?.value;

  const ofOperator = [
    probeIfFound(pathOf(CLUSTERBOOK_CLUSTER, name), ({ metadata }) => ({
      pickedUp: Boolean(metadata.finalizers?.includes(FINALIZER)),
      ...(secret && {
        kubeconfig: `${secret.namespace}/${secret.name}, under the key ${secret.key}`,
      }),
      ...(!pool && { address: 'not-needed', providerConfigExists: true }),
    })),
    // It may be installed under another name, so a 404 says nothing.
    probeIfFound(OPERATOR, ({ status }) => ({
      operatorAvailable: Boolean(status?.availableReplicas),
    })),
  ];
  if (!pool) {
    return ofOperator;
  }
  return [
    ...ofOperator,
    {
      read: {
        source: 'operatorCluster',
        path: pathOf(CLUSTERBOOK_PROVIDER_CONFIG, providerConfig),
      },
      observe: body => ({
        providerConfig,
        providerConfigExists: Boolean(body),
      }),
    },
    {
      read: readAddresses(clusterbookSource(providerConfig), pool),
      observe: body => ({ pool, address: addressFor(name, body) }),
    },
  ];
}
