import type { Schema } from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { text } from '../../xrd/fields';

export const status: Schema = {
  type: 'object',
  description: 'What is known of the registration.',
  properties: {
    registered: {
      type: 'boolean',
      description:
        'Whether Argo CD has been given the cluster. It does not say that the cluster can be reached.',
    },
    reason: text('One stable word for the present state.'),
    message: text('The present state in a sentence, with what to do about it.'),
    ip: text('The reserved IP address.'),
    fqdn: text('The wildcard DNS name.'),
    zone: text('The DNS zone.'),
    lbRange: {
      type: 'object',
      description: 'The addresses for LoadBalancer Services.',
      properties: {
        start: text('The first address.'),
        stop: text('The last address.'),
      },
    },
    secretName: text('The name of the Argo CD cluster Secret.'),
    kubeconfigHash: text(
      'The SHA-256 of the kubeconfig that Argo CD was given.',
    ),
    pinned: {
      type: 'object',
      description:
        'The fixed values that the cluster was registered with. They outlast changes to the environment.',
      properties: {
        networkKey: text('The value of network.key.'),
        networkProviderConfig: text('The value of network.providerConfig.'),
        argocdNamespace: text('The value of argocdNamespace.'),
        providerConfigRef: text('The value of providerConfigRef.'),
      },
    },
  },
};
