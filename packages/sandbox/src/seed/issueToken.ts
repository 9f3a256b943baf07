import type { KubernetesClient } from '../kubernetes/KubernetesClient';

const ONE_YEAR_SECONDS = 365 * 24 * 60 * 60;

/** For one of the ServiceAccounts in examples/rbac. */
export async function issueToken(
  client: KubernetesClient,
  account: 'proxy' | 'backend' | 'dry-run',
): Promise<string> {
  const { status } = await client.request<{ status: { token: string } }>(
    `/api/v1/namespaces/backstage/serviceaccounts/cluster-registration-${account}/token`,
    { method: 'POST', body: { spec: { expirationSeconds: ONE_YEAR_SECONDS } } },
  );
  return status.token;
}
