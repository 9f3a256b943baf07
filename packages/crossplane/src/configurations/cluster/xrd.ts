import {
  CLUSTER,
  type Schema,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { defineXrd } from '../../xrd/defineXrd';
import { fixedFields } from '../../xrd/fixedFields';
import {
  schema as registration,
  xrd as registrationXrd,
} from '../cluster-registration/xrd';
import { nameIsFreeInRancher } from '../rancher-cluster/xrd';
import { spec } from './spec';
import { status } from './status';

const fixed = fixedFields('has(oldSelf.status) && has(oldSelf.status.pinned)');

export const schema: Schema = {
  type: 'object',
  description:
    'A Kubernetes cluster from Rancher, Vault or Argo CD, registered with its address and its platform components.',
  required: ['spec'],
  properties: { ...registration.properties, spec, status },
  'x-kubernetes-validations': [
    // They apply as they are: the fields and status.pinned have the same paths.
    ...(registration['x-kubernetes-validations'] ?? []),
    fixed.value(
      'spec.source',
      'The source cannot change once the cluster is registered. Restore it.',
    ),
    {
      ...nameIsFreeInRancher,
      rule: `self.spec.source != 'Rancher' || ${nameIsFreeInRancher.rule}`,
    },
  ],
};

export const xrd = defineXrd(CLUSTER, {
  composition: 'cluster',
  columns: [
    { name: 'SOURCE', type: 'string', jsonPath: '.spec.source' },
    ...(registrationXrd.spec.versions[0].additionalPrinterColumns ?? []),
  ],
  schema,
});
