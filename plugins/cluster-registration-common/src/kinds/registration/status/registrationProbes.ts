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
import { resolveSettings } from '../settings/resolveSettings';
import type { RegistrationEnvironment, RegistrationWithStatus } from '../types';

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

/** How far the operator has come with a registration that waits for it. Only the first read is the cluster's own. */
export function registrationProbes(
  live: LiveResource & RegistrationWithStatus,
  environment: RegistrationEnvironment | undefined,
): Probe[] {
  // Without the environment, the pool and the provider config would be guesses.
  if (live.status?.reason !== 'WaitingForOperator' || !environment) {
    return [];
  }
  const { name } = live.metadata;
  const settings = resolveSettings(live, environment);
  const pool = settings.reservesAddress.value && settings.pool?.value;
  const providerConfig = settings.networkProviderConfig.value;
  const secret = settings.kubeconfigSecret?.value;
  const source = 'operatorCluster';

  const ofOperator: Probe[] = [
    {
      read: { source, path: pathOf(CLUSTERBOOK_CLUSTER, name) },
      observe: (body): Observations =>
        body
          ? {
              pickedUp: Boolean(
                (body as LiveResource).metadata.finalizers?.includes(FINALIZER),
              ),
              ...(secret && {
                kubeconfig: `${secret.namespace}/${secret.name}, under the key ${secret.key}`,
              }),
              ...(!pool && {
                address: 'not-needed',
                providerConfigExists: true,
              }),
            }
          : {},
    },
    {
      read: { source, path: OPERATOR },
      // It may be installed under another name, so a 404 says nothing.
      observe: (body): Observations =>
        body
          ? {
              operatorAvailable: Boolean(
                (body as LiveResource).status?.availableReplicas,
              ),
            }
          : {},
    },
  ];
  if (!pool) {
    return ofOperator;
  }
  return [
    ...ofOperator,
    {
      read: {
        source,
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
