import { KINDS, refTo } from '@cluster-registration/sandbox';
import { expect } from '@playwright/test';

export const secretOf = name =>
  refTo(KINDS.secret, `cluster-${name}`, 'argocd');
export const booked = name => refTo(KINDS.clusterbookCluster, name);

export async function openPulls({ gitea, state }, name) {
  const pulls = await gitea.client.listPullRequests(state.gitea.repo, 'open');
  return pulls.filter(({ title }) => title.includes(`cluster ${name}`));
}

/** Merges the next pull request about a cluster, and returns it. */
export async function mergeNext(sandbox, name) {
  await expect
    .poll(() => openPulls(sandbox, name), { timeout: 60_000 })
    .toHaveLength(1);
  const [pull] = await openPulls(sandbox, name);
  await sandbox.gitea.client.mergePullRequest(
    sandbox.state.gitea.repo,
    pull.number,
  );
  return pull;
}

export async function register(
  { cli, manifestFile, sandbox },
  name,
  spec,
  ...flags
) {
  const request = cli([
    'request',
    manifestFile(name, spec),
    '--wait',
    '--json',
    ...flags,
  ]);
  await mergeNext(sandbox, name);
  const { code, stderr } = await request;
  expect(code, stderr).toBe(0);
  return sandbox.kubernetes.client.get(booked(name));
}

export const holders = async ({ environment }) =>
  (
    await fetch(
      `${environment.CLUSTERBOOK_URL}/api/v1/networks/10.31.103/ips`,
    ).then(answer => answer.json())
  ).map(({ cluster }) => cluster);
