import {
  type LiveResource,
  type MadeReference,
  type ProfileReference,
  namesSame,
  offeredValues,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import type { ClusterIndex } from './ClusterIndex';

type Referable = {
  resources: LiveResource[];
  /** False while the kind cannot be listed: a missing resource then proves nothing. */
  complete: boolean;
};

/** What a reference can name from a namespace: what is in the same one, or in none. */
export function referable(
  { profile }: ProfileReference,
  namespace: string | undefined,
  cluster: ClusterIndex,
): Referable {
  if (!cluster.serves(profile)) {
    return { resources: [], complete: false };
  }
  const cache = cluster.served(profile);
  return {
    resources: cache
      .all()
      .filter(
        ({ metadata }) =>
          !namespace || (metadata.namespace ?? namespace) === namespace,
      ),
    complete: cache.state === 'current',
  };
}

/** Those that a manifest names. */
export function referredTo(
  { reference, values }: MadeReference,
  namespace: string | undefined,
  cluster: ClusterIndex,
): Referable {
  const { resources, complete } = referable(reference, namespace, cluster);
  return {
    resources: resources.filter(each =>
      namesSame(values, offeredValues(each, reference)),
    ),
    complete,
  };
}
