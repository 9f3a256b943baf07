import {
  type PullRequest,
  type Sandbox,
  waitFor,
} from '@cluster-registration/sandbox';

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

/** Waits for an open pull request with this in its title, and merges it. */
export async function mergeTitled(
  { gitea: { client }, state }: Sandbox,
  text: string,
): Promise<void> {
  const { repo } = state.gitea;
  const { number } = await waitFor(
    `a pull request about ${text}`,
    async () =>
      (await client.listPullTitles(repo)).find(({ title }) =>
        title.includes(text),
      ),
    { timeoutMs: 60_000, intervalMs: 250 },
  );
  await client.mergePullRequest(repo, number);
}

export function branches({ gitea, state }: Sandbox): Promise<string[]> {
  return gitea.client.listBranches(state.gitea.repo);
}
