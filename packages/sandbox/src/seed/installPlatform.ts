import {
  type Configuration,
  crdFromXrd,
} from '@cluster-registration/crossplane';
import { readFileSync } from 'node:fs';
import { inCheckout } from '../checkout';
import { installCrds } from '../kubernetes/installCrds';
import type { KubernetesClient } from '../kubernetes/KubernetesClient';
import { parseManifests, readManifests } from '../kubernetes/readManifests';
import { scaleOperator } from '../simulators/operator/scaleOperator';

const MANIFESTS = 'packages/sandbox/manifests';
// Of the others, and of the stores in these, the sandbox has versions of its own.
const EXAMPLES = [
  'provider-rbac.yaml',
  'owner-policy.yaml',
  'rancher/provider-config.yaml',
  'vault/operator-cluster.yaml',
  'vault/crossplane-cluster.yaml',
];
const ONE_YEAR_SECONDS = 365 * 24 * 60 * 60;

/** Sets up what a platform team would: the APIs, namespaces, defaults, and the RBAC that we ship. */
export async function installPlatform(
  client: KubernetesClient,
  configurations: Configuration[],
): Promise<{ proxyToken: string; backendToken: string; dryRunToken: string }> {
  await installCrds(client, [
    ...readManifests(inCheckout(MANIFESTS, 'crds')),
    ...configurations.map(({ xrd }) => crdFromXrd(xrd)),
  ]);
  for (const manifest of [
    ...configurations.flatMap(({ xrd, composition }) => [xrd, composition]),
    ...readManifests(inCheckout(MANIFESTS, 'platform')),
    ...EXAMPLES.flatMap(file =>
      parseManifests(
        readFileSync(inCheckout('examples/crossplane', file), 'utf8'),
        file,
      ),
    ).filter(({ kind }) => kind !== 'ClusterSecretStore'),
    ...readManifests(inCheckout('examples/rbac')),
  ]) {
    await client.apply(manifest);
  }
  await scaleOperator(client, 1);
  return {
    proxyToken: await issueToken(client, 'cluster-registration-proxy'),
    backendToken: await issueToken(client, 'cluster-registration-backend'),
    dryRunToken: await issueToken(client, 'cluster-registration-dry-run'),
  };
}

async function issueToken(client: KubernetesClient, serviceAccount: string) {
  const { status } = await client.request<{ status: { token: string } }>(
    `/api/v1/namespaces/backstage/serviceaccounts/${serviceAccount}/token`,
    { method: 'POST', body: { spec: { expirationSeconds: ONE_YEAR_SECONDS } } },
  );
  return status.token;
}
