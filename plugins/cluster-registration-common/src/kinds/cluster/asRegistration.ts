import omit from 'lodash/omit';
import type { Manifest } from '../../engine/manifest/types';
import { CLUSTER_REGISTRATION } from '../registration/constants';

/** The registration that a Cluster composes, less the Secret that the Cluster delivers to it. */
export function asRegistration<Cluster extends Manifest>(
  cluster: Cluster,
): Cluster {
  return {
    ...cluster,
    kind: CLUSTER_REGISTRATION.kind,
    spec: omit(cluster.spec, 'source', 'rancher', 'vault'),
  };
}
