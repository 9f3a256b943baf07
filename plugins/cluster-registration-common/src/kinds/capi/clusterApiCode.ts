import type { ProfileCode } from '../../engine/profile/Profile';
import { checkCapiCluster } from './checkCapiCluster';
import { checkPatches, expandPatches } from './classPatches';
import type { CapiCluster } from './types';

export const capiClusterCode: ProfileCode = {
  related: [
    {
      type: {
        group: 'cluster.x-k8s.io',
        version: 'v1beta2',
        kind: 'ClusterClass',
        plural: 'clusterclasses',
        namespaced: true,
      },
      keep: [
        'spec.kubernetesVersions',
        'spec.upgrade',
        'spec.workers',
        'status.conditions',
        'status.variables',
      ],
    },
  ],
  admit: (manifest, previous, { related }) =>
    checkCapiCluster(
      manifest as CapiCluster,
      previous as CapiCluster | undefined,
      related,
    ),
};

export const capiClassCode: ProfileCode = {
  related: [
    {
      type: {
        group: 'runtime.cluster.x-k8s.io',
        version: 'v1beta2',
        kind: 'ExtensionConfig',
        plural: 'extensionconfigs',
        namespaced: false,
      },
      keep: ['spec.namespaceSelector', 'status.handlers'],
    },
  ],
  expand: (manifest, { related }) => expandPatches(manifest, related),
  admit: (manifest, _previous, { related }) => checkPatches(manifest, related),
};
