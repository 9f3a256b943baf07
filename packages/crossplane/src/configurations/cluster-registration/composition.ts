import { CLUSTER_REGISTRATION } from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { defineComposition } from '../../generate/defineComposition';
import { kclStep, readKcl } from '../../generate/steps';
import type { Composition } from '../../types';
import { catalogueKcl } from './catalogueKcl';

const kcl = (...files: string[]): string[] =>
  files.map(file => readKcl('cluster-registration', file));

export function composition(): Composition {
  return defineComposition('cluster-registration', CLUSTER_REGISTRATION, [
    kclStep('render', [
      'import regex\n',
      catalogueKcl(),
      ...kcl('observed.k', 'environment.k'),
      readKcl('shared', 'environmentMissing.k'),
      ...kcl('settings.k', 'manifest.k', 'components.k', 'holds.k', 'object.k'),
    ]),
    kclStep('derive-status', kcl('observed.k', 'status.k')),
  ]);
}
