import type { Schema } from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import omit from 'lodash/omit';
import { dnsLabel } from '../../xrd/fields';
import { spec as registration } from '../cluster-registration/spec';
import { provisioning } from '../rancher-cluster/spec';

// The Composition sets this field itself, to the Secret that it delivers.
const DELIVERED = 'kubeconfigSecretRef';

/** The fields that are handed on to the ClusterRegistration as they are. */
export const registrationFields = omit(registration.properties, DELIVERED);

const registrationRules = (
  registration['x-kubernetes-validations'] ?? []
).filter(({ rule }) => !rule.includes(DELIVERED));

const source: Schema = {
  type: 'string',
  title: 'Source',
  description:
    'Where the cluster comes from. Rancher builds a new one. Vault holds the kubeconfig of one that runs. ArgoCD knows it already. Fixed once registered, and Rancher is fixed from the start.',
  enum: ['Rancher', 'Vault', 'ArgoCD'],
  'x-kubernetes-validations': [
    {
      // Its machines may exist long before it is registered.
      rule: "oldSelf != 'Rancher' || self == 'Rancher'",
      message:
        'A cluster that Rancher builds cannot get another source. Create a new cluster instead.',
    },
  ],
};

const vault: Schema = {
  type: 'object',
  title: 'Vault',
  description: 'With the source Vault: where the kubeconfig is kept.',
  properties: {
    entry: {
      // No dots or slashes, so that it cannot leave the namespace's folder.
      ...dnsLabel,
      title: 'Entry',
      description:
        "The entry's name in your namespace's folder. Defaults to the cluster's name.",
    },
    property: {
      type: 'string',
      title: 'Key',
      description:
        'The key of that entry that holds the kubeconfig. Defaults to kubeconfig.',
      maxLength: 63,
      pattern: '^[-_a-zA-Z0-9]+$',
    },
  },
};

export const spec: Schema = {
  type: 'object',
  description:
    'Where the cluster comes from, how it is registered, and what is installed on it.',
  required: ['source'],
  properties: {
    source,
    rancher: {
      ...provisioning,
      title: 'Rancher',
      description: 'With the source Rancher: the cluster that it builds.',
    },
    vault,
    ...registrationFields,
  },
  'x-kubernetes-validations': [
    {
      rule: "(self.source == 'Rancher') == has(self.rancher)",
      message: 'The source Rancher needs rancher, and no other source has it.',
      fieldPath: '.rancher',
    },
    {
      rule: "self.source == 'Vault' || !has(self.vault)",
      message: 'Only the source Vault has vault. Remove it.',
      fieldPath: '.vault',
    },
    {
      rule: "(self.source == 'ArgoCD') == has(self.existingSecretRef)",
      message:
        'The source ArgoCD needs existingSecretRef, and no other source has it.',
      fieldPath: '.existingSecretRef',
    },
    {
      rule: "self.source != 'Rancher' || self.server.address == 'Kubeconfig'",
      message:
        "A kubeconfig from Rancher works only at Rancher's own address. Use Kubeconfig.",
      fieldPath: '.server.address',
    },
    {
      rule: "self.source != 'Rancher' || ('Create' in self.managementPolicies && 'Update' in self.managementPolicies)",
      message:
        'The source Rancher creates and changes machines, so it needs Create and Update.',
      fieldPath: '.managementPolicies',
    },
    ...registrationRules,
  ],
};
