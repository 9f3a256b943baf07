import type { JsonObject } from '@backstage/types';
import {
  CLUSTER_REGISTRATION,
  KUBECONFIG_DEFAULTS,
  RANCHER_CLUSTER,
  compareXrd,
  rancherClusterProfile,
  registrationProfile,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { get } from 'lodash';
import { typeOf } from '../../kubernetes/resourceTypes';
import { settingsIn } from '../defaultEnvironment';
import type { Platform } from '../Platform';
import { EXAMPLES, type Needed, type Requirement, role } from '../Requirement';

const PUSH_SECRET = typeOf('external-secrets.io/v1alpha1', 'PushSecret');
const PARTS = [
  PUSH_SECRET,
  { group: 'protection.crossplane.io', plural: 'usages' },
];

function requirements(environment: JsonObject): Requirement[] {
  const store = (key: 'store' | 'pushStore'): Needed => ({
    type: typeOf('external-secrets.io/v1', 'ClusterSecretStore'),
    name: String(
      get(environment, ['kubeconfigs', key]) || KUBECONFIG_DEFAULTS[key],
    ),
  });
  return [
    {
      needs: [{ type: CLUSTER_REGISTRATION }, { type: RANCHER_CLUSTER }],
      outcome: 'failed',
      effect: 'a Cluster’s parts cannot all be composed',
      fix: 'Install the Configurations cluster-registration and rancher-cluster.',
    },
    {
      needs: [
        { type: typeOf('external-secrets.io/v1', 'ExternalSecret') },
        store('store'),
      ],
      inOperatorCluster: true,
      outcome: 'warning',
      effect: 'the sources Vault and Rancher deliver no kubeconfig',
      fix: `Install External Secrets, and apply ${EXAMPLES}/vault/operator-cluster.yaml.`,
    },
    {
      needs: [
        ...role(
          'cluster-kubeconfig-delivery',
          settingsIn(environment).argocdNamespace.value,
        ),
        ...role('cluster-kubeconfig-watch'),
      ],
      inOperatorCluster: true,
      outcome: 'warning',
      effect:
        'provider-kubernetes cannot manage ExternalSecrets, unless another role lets it',
      fix: `Apply ${EXAMPLES}/vault/operator-cluster.yaml.`,
    },
    {
      needs: [{ type: PUSH_SECRET }, store('pushStore')],
      outcome: 'warning',
      effect: 'the source Rancher stores no kubeconfig',
      fix: `Install External Secrets, and apply ${EXAMPLES}/vault/crossplane-cluster.yaml.`,
    },
    {
      needs: role('cluster-compose-push-secrets').slice(0, 1),
      outcome: 'warning',
      effect:
        'Crossplane cannot compose PushSecrets, unless another role lets it',
      fix: `Apply ${EXAMPLES}/vault/crossplane-cluster.yaml.`,
    },
  ];
}

export const clusterPlatform: Platform = {
  // Many portals only register clusters, and have no use for the kinds that create them.
  optional: true,
  composes: [registrationProfile, rancherClusterProfile],
  parts: PARTS,
  guarded: PARTS,
  compareXrd,
  requirements,
};
