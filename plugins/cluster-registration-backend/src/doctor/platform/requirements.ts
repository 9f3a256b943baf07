import type { JsonObject } from '@backstage/types';
import {
  CLUSTERBOOK_CLUSTER,
  CLUSTER_REGISTRATION,
  KUBECONFIG_DEFAULTS,
  RANCHER_CLUSTER,
  type ResourceType,
  resolveSettings,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { get } from 'lodash';

/** A resource that must exist, or without a name a kind that must be served. */
export type Needed = { type: ResourceType; name?: string; namespace?: string };

/** Something that a Configuration's README has the platform team install. */
export type Requirement = {
  needs: Needed[];
  inOperatorCluster?: boolean;
  /** A warning if only some requests need it, or if it may be there under another name. */
  outcome: 'failed' | 'warning';
  /** Completes "… is missing, so". */
  effect: string;
  fix: string;
};

function typeOf(
  apiVersion: string,
  kind: string,
  plural = `${kind.toLowerCase()}s`,
): ResourceType {
  const [version, group = ''] = apiVersion.split('/').reverse();
  return { group, version, kind, plural, namespaced: false };
}

function role(name: string, namespace?: string): Needed[] {
  return ['Role', 'RoleBinding'].map(kind => ({
    type: typeOf(
      'rbac.authorization.k8s.io/v1',
      namespace ? kind : `Cluster${kind}`,
    ),
    name,
    namespace,
  }));
}

const ADMISSION = 'admissionregistration.k8s.io/v1';
const EXAMPLES = 'examples/crossplane';

export const OPERATOR = {
  type: typeOf('apps/v1', 'Deployment'),
  name: 'clusterbook-operator',
  namespace: 'clusterbook-system',
} satisfies Needed;

function settingsIn(
  environment: JsonObject,
): ReturnType<typeof resolveSettings> {
  return resolveSettings(
    { apiVersion: '', kind: '', metadata: { name: '' } },
    environment,
  );
}

function ofRegistration(environment: JsonObject): Requirement[] {
  const { providerConfigRef, networkProviderConfig, argocdNamespace, pool } =
    settingsIn(environment);
  return [
    {
      needs: [
        {
          type: typeOf(
            'kubernetes.m.crossplane.io/v1alpha1',
            'ClusterProviderConfig',
          ),
          name: providerConfigRef.value,
        },
      ],
      outcome: 'failed',
      effect: 'a registration that names no other never reaches the operator',
      fix: `Apply ${EXAMPLES}/provider-config.yaml, or correct the environment’s providerConfigRef.`,
    },
    {
      needs: [
        {
          type: typeOf(
            `${CLUSTERBOOK_CLUSTER.group}/${CLUSTERBOOK_CLUSTER.version}`,
            'ClusterbookProviderConfig',
          ),
          name: networkProviderConfig.value,
        },
      ],
      inOperatorCluster: true,
      outcome: pool ? 'failed' : 'warning',
      effect: 'a registration that names no other gets no address',
      fix: 'Create the ClusterbookProviderConfig, or correct the environment’s network.providerConfig.',
    },
    {
      needs: [{ type: typeOf('v1', 'Namespace'), name: argocdNamespace.value }],
      inOperatorCluster: true,
      outcome: 'failed',
      effect: 'the operator cannot write Argo CD’s Secrets there',
      fix: 'Install Argo CD, or correct the environment’s argocdNamespace.',
    },
    {
      needs: [OPERATOR],
      inOperatorCluster: true,
      outcome: 'warning',
      effect:
        'no cluster gets registered, unless the operator runs under another name',
      fix: 'Install clusterbook-operator.',
    },
    {
      needs: role('cluster-registration-provider'),
      inOperatorCluster: true,
      outcome: 'warning',
      effect:
        'no cluster gets registered, unless another role lets provider-kubernetes write ClusterbookClusters',
      fix: `Apply ${EXAMPLES}/provider-rbac.yaml.`,
    },
    {
      needs: [
        typeOf(
          ADMISSION,
          'ValidatingAdmissionPolicy',
          'validatingadmissionpolicies',
        ),
        typeOf(ADMISSION, 'ValidatingAdmissionPolicyBinding'),
      ].map(type => ({ type, name: 'cluster-registration-owner' })),
      inOperatorCluster: true,
      outcome: 'warning',
      effect:
        'two registrations that race for one name can overwrite each other',
      fix: `Apply ${EXAMPLES}/owner-policy.yaml.`,
    },
  ];
}

function ofRancherCluster(): Requirement[] {
  const opentofu = 'opentofu.m.upbound.io/v1beta1';
  return [
    {
      needs: [
        { type: typeOf(opentofu, 'Workspace') },
        {
          type: typeOf(opentofu, 'ClusterProviderConfig'),
          name: 'rancher-cluster',
        },
      ],
      outcome: 'failed',
      effect: 'nothing is built in Rancher',
      fix: `Apply provider.yaml and provider-config.yaml of ${EXAMPLES}/rancher.`,
    },
  ];
}

function ofCluster(environment: JsonObject): Requirement[] {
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
      needs: [
        { type: typeOf('external-secrets.io/v1alpha1', 'PushSecret') },
        store('pushStore'),
      ],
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

/** By the id of a built-in profile. Each gets the default environment's data. */
export const REQUIREMENTS = new Map<
  string,
  (environment: JsonObject) => Requirement[]
>([
  ['cluster-registration', ofRegistration],
  ['rancher-cluster', ofRancherCluster],
  ['cluster', ofCluster],
]);
