import type { Sandbox } from '@cluster-registration/sandbox';
import { range } from 'lodash';
import { stringify } from 'yaml';

export const RAW_CLUSTERS = 12;

function rawCluster(name: string) {
  return {
    apiVersion: 'clusterbook.stuttgart-things.com/v1alpha1',
    kind: 'ClusterbookCluster',
    metadata: { name },
    spec: {
      clusterName: name,
      networkKey: '10.31.103',
      providerConfigRef: { name: 'default' },
      preserveKubeconfigServer: true,
      kubeconfigSecretRef: { name, namespace: 'team-payments' },
      labels: { env: 'dev' },
    },
  };
}

/** Opens a pull request that edits a line outside the fleet's folder, as Renovate does. */
export async function openUnrelated(
  { gitea: { client }, state }: Sandbox,
  branch: string,
): Promise<number> {
  const { repo } = state.gitea;
  await client.commitFiles(repo, {
    newBranch: branch,
    files: { 'charts/versions.yaml': `chart: ${branch}\n` },
  });
  const pull = await client.openPullRequest(repo, {
    head: branch,
    title: `Update ${branch}`,
    body: 'The release notes of a dependency. '.repeat(100),
  });
  return pull.number;
}

/** Adds raw clusters to import, and other people's pull requests. */
export async function seedBusy(sandbox: Sandbox, pulls: number): Promise<void> {
  const raw = range(RAW_CLUSTERS).map(index => rawCluster(`raw-${index}`));
  for (const each of raw) {
    await sandbox.kubernetes.client.apply(each);
  }
  await sandbox.gitea.client.commitFiles(sandbox.state.gitea.repo, {
    files: {
      'charts/versions.yaml': 'chart: 1\n',
      'legacy/raw.yaml': raw.map(each => stringify(each)).join('---\n'),
    },
  });
  for (const index of range(pulls)) {
    await openUnrelated(sandbox, `renovate/chart-${index}`);
  }
}
