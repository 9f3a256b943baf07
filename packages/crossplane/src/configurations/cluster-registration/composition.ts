import {
  type Catalogue,
  CLUSTER_REGISTRATION,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { defineComposition } from '../../generate/defineComposition';
import { kclStep, readKcl } from '../../generate/steps';
import type { Composition } from '../../types';
import { catalogueKcl } from './catalogueKcl';

const kcl = (...files: string[]): string[] =>
  files.map(file => readKcl('cluster-registration', file));

export function composition(catalogue: Catalogue): Composition {
  return defineComposition('cluster-registration', CLUSTER_REGISTRATION, [
    kclStep('render', [
      'import base64\nimport regex\n',
      catalogueKcl(catalogue),
      ...kcl('observed.k', 'environment.k'),
      readKcl('shared', 'environmentMissing.k'),
      ...kcl('settings.k', 'switches.k', 'manifest.k'),
      ...kcl('components.k', 'holds.k', 'object.k'),
    ]),
    kclStep('derive-status', kcl('observed.k', 'status.k')),
  ]);
}
