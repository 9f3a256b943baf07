import { inCheckout } from '../../checkout';
import { installCrds } from '../../kubernetes/installCrds';
import { readManifests } from '../../kubernetes/readManifests';
import { waitFor } from '../../process/waitFor';
import { actingAs, verdictOn } from './actingAs';
import { readExample } from './readExample';
import { smallestXr } from './smallestXr';
import { manifestsIn, useKubernetes } from './useKubernetes';

const CROSSPLANE = 'system:serviceaccount:crossplane-system:crossplane';

/**
 * A real API server with the example teams and policies. `existing` is stored
 * before the policies are, and `namespaces` maps more names to their grants.
 */
export function useAdmission({ namespaces, existing }) {
  const kubernetes = useKubernetes();
  const clients = {};
  beforeAll(async () => {
    // Both may do anything, as Argo CD may, so only a policy can refuse them.
    clients.gitOps = kubernetes.client;
    clients.crossplane = actingAs(kubernetes, CROSSPLANE, ['system:masters']);
    await installCrds(
      kubernetes.client,
      manifestsIn('packages/sandbox/manifests/crds/crossplane.yaml').filter(
        ({ spec }) => spec.names.kind === 'EnvironmentConfig',
      ),
    );
    for (const manifest of [
      ...readExample('teams/role.yaml'),
      ...readExample('teams/team-payments.yaml'),
      ...readExample('teams/team-platform.yaml'),
      ...Object.entries(namespaces).map(namespaceWith),
      ...existing,
      ...readManifests(inCheckout('examples/admission')),
    ]) {
      await kubernetes.client.apply(manifest);
    }
    // Policies come into force after a moment, and this one was applied last.
    const probe = smallestXr('ClusterRegistration', 'probe', 'team-payments', {
      kubeconfigSecretRef: { name: 'other' },
    });
    await waitFor('the policies to apply', async () => {
      const attempt = kubernetes.client.apply(probe, { dryRun: true });
      // Until the EnvironmentConfigs are listed, their policy refuses everything.
      const harmless = smallestXr('Cluster', 'probe', 'team-payments');
      return (
        (await verdictOn(attempt)) !== 'allowed' &&
        (await kubernetes.client
          .apply(harmless, { dryRun: true })
          .catch(() => false))
      );
    });
  }, 60_000);
  return clients;
}

function namespaceWith([name, grants]) {
  const annotations = Object.fromEntries(
    Object.entries(grants).map(([key, value]) => [
      `cluster.stuttgart-things.com/${key}`,
      value,
    ]),
  );
  return {
    apiVersion: 'v1',
    kind: 'Namespace',
    metadata: { name, annotations },
  };
}
