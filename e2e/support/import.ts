import { KINDS, refTo } from '@cluster-registration/sandbox';
import { expect } from '@playwright/test';
import { stringify } from 'yaml';

/** Commits a raw cluster, and gives what has to outlive its import. */
export async function rawCluster(
  { gitea, kubernetes: { client }, state },
  path,
  name,
  labels,
) {
  const text = stringify({
    apiVersion: 'clusterbook.stuttgart-things.com/v1alpha1',
    kind: 'ClusterbookCluster',
    metadata: { name },
    spec: {
      clusterName: name,
      networkKey: '10.31.104',
      providerConfigRef: { name: 'default' },
      createDNS: true,
      releaseOnDelete: true,
      preserveKubeconfigServer: true,
      kubeconfigSecretRef: { name, namespace: 'argocd' },
      labels: { 'auto-project': 'true', ...labels },
    },
  });
  await gitea.client.commitFiles(state.gitea.repo, { files: { [path]: text } });
  const live = () => client.get(refTo(KINDS.clusterbookCluster, name));
  const secretRef = refTo(KINDS.secret, `cluster-${name}`, 'argocd');
  await expect
    .poll(async () => (await live())?.status?.ip, { timeout: 60_000 })
    .toBeTruthy();
  const identity = async () => {
    const [{ metadata, status }, secret] = await Promise.all([
      live(),
      client.get(secretRef),
    ]);
    const type =
      secret.metadata.labels['clusterbook.stuttgart-things.com/cluster-type'];
    return [metadata.uid, status.ip, secret.metadata.uid, secret.data, type];
  };
  return { text, live, secretRef, identity, before: await identity() };
}

/** Waits for the pull request, merges it, and returns it. */
export async function merge({ gitea, state }, title) {
  const { repo } = state.gitea;
  const find = async () =>
    (await gitea.client.listPullTitles(repo)).find(
      pull => pull.title === title,
    );
  await expect.poll(find, { timeout: 60_000 }).toBeTruthy();
  const { number } = await find();
  await gitea.client.mergePullRequest(repo, number);
  return gitea.client.request('GET', `/repos/${repo}/pulls/${number}`);
}
