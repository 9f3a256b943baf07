import { refTo } from '../../kubernetes/kinds';
import type { KubernetesClient } from '../../kubernetes/KubernetesClient';

const NAME = 'clusterbook-operator';
const DEPLOYMENT = refTo(
  { apiVersion: 'apps/v1', kind: 'Deployment' },
  NAME,
  'clusterbook-system',
);

/** Writes the operator's Deployment, and the status that kube-controller-manager would give it. No pod runs. */
export async function scaleOperator(
  client: KubernetesClient,
  replicas: number,
): Promise<void> {
  const labels = { 'app.kubernetes.io/name': NAME };
  await client.apply({
    ...DEPLOYMENT,
    spec: {
      replicas,
      selector: { matchLabels: labels },
      template: {
        metadata: { labels },
        spec: { containers: [{ name: 'manager', image: NAME }] },
      },
    },
  });
  await client.patchStatus(DEPLOYMENT, {
    replicas,
    readyReplicas: replicas,
    availableReplicas: replicas,
  });
}
