import type { Gitea, GiteaAccount } from '../gitea/startGitea';

const ORGANIZATION = 'platform';

/** Creates the fleet's public repository. Gitea's first account owns it, and the portal's bot may write to it. */
export async function createRepository(
  gitea: Gitea,
): Promise<{ repo: string; bot: GiteaAccount }> {
  const { client } = gitea;
  const bot = await gitea.createAccount('portal-bot');
  await client.request('POST', '/orgs', { username: ORGANIZATION });
  const repo = await client.createRepo('fleet', { organization: ORGANIZATION });
  await client.request('PUT', `/repos/${repo}/collaborators/${bot.username}`, {
    permission: 'write',
  });
  return { repo, bot };
}
