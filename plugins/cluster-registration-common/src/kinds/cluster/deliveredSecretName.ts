import type { Manifest } from '../../engine/manifest/types';

/** The Secret into which the Composition puts a Cluster's kubeconfig. */
export function deliveredSecretName({
  metadata: { namespace = 'default', name },
}: Manifest): string {
  return `${namespace}.${name}.kubeconfig`;
}
