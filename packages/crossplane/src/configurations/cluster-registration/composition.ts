import {
  CLUSTER_REGISTRATION,
  ENVIRONMENT_LABEL,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import {
  autoReadyStep,
  environmentStep,
  kclStep,
  readKcl,
} from '../../generate/steps';
import type { Composition } from '../../types';
import { catalogueKcl } from './catalogueKcl';

const { group, version, kind } = CLUSTER_REGISTRATION;

const kcl = (...files: string[]): string[] =>
  files.map(file => readKcl('cluster-registration', file));

export function composition(): Composition {
  return {
    apiVersion: 'apiextensions.crossplane.io/v1',
    kind: 'Composition',
    metadata: { name: 'cluster-registration' },
    spec: {
      compositeTypeRef: { apiVersion: `${group}/${version}`, kind },
      mode: 'Pipeline',
      pipeline: [
        environmentStep(ENVIRONMENT_LABEL, 'spec.environmentConfig'),
        kclStep('render', [
          'import regex\n',
          catalogueKcl(),
          ...kcl('observed.k', 'environment.k'),
          readKcl('shared', 'environmentMissing.k'),
          ...kcl(
            'settings.k',
            'manifest.k',
            'components.k',
            'holds.k',
            'object.k',
          ),
        ]),
        kclStep('derive-status', kcl('observed.k', 'status.k')),
        autoReadyStep,
      ],
    },
  };
}
