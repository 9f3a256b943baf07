import {
  type Catalogue,
  CILIUM_NEED,
  CLUSTER,
  KUBECONFIG_DEFAULTS,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { defineComposition } from '../../generate/defineComposition';
import { kclConstants } from '../../generate/kclConstants';
import { kclStep, readKcl } from '../../generate/steps';
import type { Composition } from '../../types';
import { status as registrationStatus } from '../cluster-registration/status';
import { facts } from '../rancher-cluster/status';
import { registrationFields } from './spec';

const NAME = 'cluster';
const FILES = [
  'source.k',
  'kubeconfig.k',
  'chain.k',
  'holds.k',
  'parts.k',
  'usages.k',
  'components.k',
  'status.k',
];

export function composition({ components }: Catalogue): Composition {
  return defineComposition(NAME, CLUSTER, [
    kclStep('render', [
      kclConstants('What passes between a Cluster and its parts.', {
        _REGISTRATION_FIELDS: Object.keys(registrationFields),
        _REGISTRATION_STATUS: Object.keys(registrationStatus.properties ?? {}),
        _RANCHER_FACTS: Object.keys(facts),
        _KUBECONFIG_DEFAULTS: KUBECONFIG_DEFAULTS,
        _NEED_CILIUM: components
          .filter(({ needs }) => needs.includes(CILIUM_NEED))
          .map(({ id }) => id),
      }),
      readKcl('shared', 'request.k'),
      readKcl('shared', 'environmentMissing.k'),
      readKcl('shared', 'placeholder.k'),
      ...FILES.map(file => readKcl(NAME, file)),
    ]),
  ]);
}
