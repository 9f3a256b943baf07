import type { PullRequest, Sandbox } from '@cluster-registration/sandbox';

export async function pullRequestsFor(
  { gitea, state }: Sandbox,
  name: string,
): Promise<PullRequest[]> {
  const { repo } = state.gitea;
  const all = await gitea.client.listPullTitles(repo, 'all');
  return Promise.all(
    all
      .filter(({ title }) => title === `Add cluster ${name}`)
      .map(({ number }) =>
        gitea.client.request<PullRequest>(
          'GET',
          `/repos/${repo}/pulls/${number}`,
        ),
      ),
  );
}

/** The file in the open pull request for a cluster of the payments team. */
export async function proposedFile(
  sandbox: Sandbox,
  name: string,
): Promise<string | undefined> {
  const open = (await pullRequestsFor(sandbox, name)).find(
    ({ state }) => state === 'open',
  );
  const path = `clusters/team-payments/${name}.yaml`;
  return (
    open &&
    sandbox.gitea.client.readFile(sandbox.state.gitea.repo, path, open.head.sha)
  );
}

export function branches({ gitea, state }: Sandbox): Promise<string[]> {
  return gitea.client.listBranches(state.gitea.repo);
}
