import type { KubernetesClient } from '../kubernetes/KubernetesClient';
import type { Resource } from '../kubernetes/types';

type Finalizable = Pick<Resource, 'apiVersion' | 'kind' | 'metadata'>;

/** Returns the resource as it is afterwards. */
export async function addFinalizer<T extends Finalizable>(
  client: KubernetesClient,
  resource: T,
  finalizer: string,
): Promise<T> {
  const { finalizers = [], resourceVersion } = resource.metadata;
  if (finalizers.includes(finalizer)) {
    return resource;
  }
  return client.patch<T>(resource, {
    metadata: { resourceVersion, finalizers: [...finalizers, finalizer] },
  });
}

export async function removeFinalizer(
  client: KubernetesClient,
  resource: Finalizable,
  finalizer: string,
): Promise<void> {
  const { finalizers = [], resourceVersion } = resource.metadata;
  if (finalizers.includes(finalizer)) {
    const others = finalizers.filter(each => each !== finalizer);
    await client.patch(resource, {
      metadata: { resourceVersion, finalizers: others },
    });
  }
}
