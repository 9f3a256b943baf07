import type { Schema } from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { dnsLabel, labelValue, resourceName } from '../../xrd/fields';
import { annotations, labels, platform, settings } from './componentFields';
import { network, server } from './network';
import { existingSecretRef, kubeconfigSecretRef } from './secretRefs';

const RESERVES_ADDRESS =
  "(!self.network.skipReservation && (self.clusterType != 'kind' || has(self.network.key)))";

const managementPolicies: Schema = {
  type: 'array',
  title: 'Management policies',
  description:
    'What Crossplane may do to the registration. Without Update, later changes have no effect. Without Delete, removing this resource leaves the cluster registered.',
  items: { type: 'string', enum: ['Observe', 'Create', 'Update', 'Delete'] },
  maxItems: 4,
  default: ['Observe', 'Create', 'Update'],
  // Server-side apply would merge a set with the default, so Update could not be withdrawn.
  'x-kubernetes-list-type': 'atomic',
  'x-kubernetes-validations': [
    { rule: "'Observe' in self", message: 'Observe is required.' },
    {
      rule: 'self.all(a, self.exists_one(b, a == b))',
      message: 'Name each policy once.',
    },
    {
      rule: "'Create' in self || !('Update' in self && 'Delete' in self)",
      message:
        'Crossplane does not support Update and Delete together without Create. Add Create.',
    },
  ],
};

// Every object that a rule reaches into has a default, so that it always exists.
export const spec: Schema = {
  type: 'object',
  description: 'How the cluster is registered, and what is installed on it.',
  properties: {
    clusterType: {
      ...labelValue,
      title: 'Cluster type',
      description:
        'The sort of cluster: default, kind, or a word of your own. A kind cluster gets an address only if you name a pool. Fixed once registered.',
      default: 'default',
    },
    network,
    kubeconfigSecretRef,
    existingSecretRef,
    server,
    platform,
    settings,
    autoProject: {
      type: 'boolean',
      title: 'Create an Argo CD project',
      description:
        'Create the Argo CD project named after the cluster, which components are installed into.',
      default: true,
    },
    labels,
    annotations,
    environmentConfig: {
      ...labelValue,
      title: 'Environment',
      description:
        'The set of shared defaults to use, such as the pool and the Vault address. The platform team keeps them in EnvironmentConfigs.',
      default: 'default',
    },
    argocdNamespace: {
      ...dnsLabel,
      title: 'Argo CD namespace',
      description:
        "The namespace where Argo CD runs. Defaults to the environment's, else argocd. Fixed once registered.",
    },
    providerConfigRef: {
      ...resourceName,
      title: 'Provider configuration',
      description:
        "The provider-kubernetes ClusterProviderConfig that reaches the cluster where Argo CD runs. Defaults to the environment's, else default. Fixed once registered.",
    },
    managementPolicies,
    adopt: {
      type: 'boolean',
      title: 'Adopt an existing registration',
      description:
        'Take over a ClusterbookCluster of this name that already exists and that nobody owns.',
      default: false,
    },
  },
  'x-kubernetes-validations': [
    {
      rule: '!(has(self.kubeconfigSecretRef) && has(self.existingSecretRef))',
      message: 'Set kubeconfigSecretRef or existingSecretRef, not both.',
      fieldPath: '.existingSecretRef',
    },
    {
      rule: `self.server.address == 'Kubeconfig' || ${RESERVES_ADDRESS}`,
      message:
        'IP and FQDN need a reserved address. Use Kubeconfig, or reserve an address.',
      fieldPath: '.server.address',
    },
    {
      rule: "self.server.address != 'FQDN' || !has(self.network.createDNS) || self.network.createDNS",
      message: 'FQDN needs a DNS name. Switch on network.createDNS.',
      fieldPath: '.server.address',
    },
    {
      rule: `!has(self.network.lbRange) || !has(self.network.lbRange.count) || ${RESERVES_ADDRESS}`,
      message:
        'A count needs a pool to take addresses from. Give a start and a stop instead.',
      fieldPath: '.network.lbRange.count',
    },
    {
      rule: "!has(self.existingSecretRef) || !has(self.labels) || self.labels.all(k, !k.contains('/'))",
      message:
        'With existingSecretRef a label key cannot contain a slash, because the operator adds a prefix of its own.',
      fieldPath: '.labels',
    },
  ],
};
