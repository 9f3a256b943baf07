import {
  CLUSTER_REGISTRATION,
  type Schema,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import type { Xrd } from '../../types';
import { defineXrd } from '../../xrd/defineXrd';
import { metadata, nameIsDnsLabel } from '../../xrd/fields';
import { fixedFields } from '../../xrd/fixedFields';
import { spec } from './spec';
import { status } from './status';

// `registered` can turn false again; `pinned` stays.
const fixed = fixedFields(
  'has(oldSelf.status) && (has(oldSelf.status.pinned) || (has(oldSelf.status.registered) && oldSelf.status.registered))',
);

const cannotChange = (subject: string): string =>
  `${subject} cannot change once the cluster is registered. Restore it, or decommission the cluster and register it again.`;

export const schema: Schema = {
  type: 'object',
  description:
    'Registers a Kubernetes cluster with Argo CD, reserves its address and chooses its platform components.',
  required: ['spec'],
  properties: { metadata, spec, status },
  'x-kubernetes-validations': [
    nameIsDnsLabel,
    fixed.pinned(
      'spec.network.key',
      'networkKey',
      cannotChange('The address pool'),
    ),
    fixed.pinned(
      'spec.network.providerConfig',
      'networkProviderConfig',
      cannotChange('The address service'),
    ),
    fixed.pinned(
      'spec.argocdNamespace',
      'argocdNamespace',
      cannotChange('The Argo CD namespace'),
    ),
    fixed.pinned(
      'spec.providerConfigRef',
      'providerConfigRef',
      cannotChange('The provider configuration'),
    ),
    fixed.value('spec.clusterType', cannotChange('The cluster type')),
    fixed.value(
      'spec.network.skipReservation',
      cannotChange('Whether an address is reserved'),
    ),
    fixed.presence(
      'spec.existingSecretRef',
      cannotChange('The choice between a kubeconfig and an existing Secret'),
    ),
  ],
};

export const xrd: Xrd = defineXrd(CLUSTER_REGISTRATION, {
  composition: 'cluster-registration',
  columns: [
    { name: 'IP', type: 'string', jsonPath: '.status.ip' },
    { name: 'FQDN', type: 'string', jsonPath: '.status.fqdn' },
    {
      name: 'REGISTERED',
      type: 'boolean',
      jsonPath: '.status.registered',
    },
    { name: 'REASON', type: 'string', jsonPath: '.status.reason' },
  ],
  schema,
});
