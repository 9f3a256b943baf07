import {
  RANCHER_CLUSTER,
  type Schema,
  type SchemaRule,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { defineXrd } from '../../xrd/defineXrd';
import { metadata, nameIsDnsLabel } from '../../xrd/fields';
import { spec } from './spec';
import { status } from './status';

/** A root rule. A name never changes, so it cannot block a later write. */
export const nameIsFreeInRancher: SchemaRule = {
  rule: "!self.metadata.name.matches('^(local|c-[a-z0-9]{5})$')",
  message:
    'Rancher keeps the name local, and names of the form c-xxxxx, for itself. Choose another.',
  fieldPath: '.metadata.name',
};

export const schema: Schema = {
  type: 'object',
  description:
    'Has Rancher build an RKE2 or K3s cluster of this name, and keeps its kubeconfig in a Secret.',
  required: ['spec'],
  properties: { metadata, spec, status },
  'x-kubernetes-validations': [nameIsDnsLabel, nameIsFreeInRancher],
};

export const xrd = defineXrd(RANCHER_CLUSTER, {
  composition: 'rancher-cluster',
  columns: [
    { name: 'ID', type: 'string', jsonPath: '.status.clusterId' },
    { name: 'VERSION', type: 'string', jsonPath: '.status.kubernetesVersion' },
    { name: 'REASON', type: 'string', jsonPath: '.status.reason' },
  ],
  schema,
});
