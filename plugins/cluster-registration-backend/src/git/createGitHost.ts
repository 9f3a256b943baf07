import type { ScmIntegrationRegistry } from '@backstage/integration';
import { createGiteaHost } from './gitea/createGiteaHost';
import type { GitHost } from './GitHost';
import { createGithubHost } from './github/createGithubHost';
import { createGitlabHost } from './gitlab/createGitlabHost';
import type { HostOptions } from './http/HostConnection';

export function createGitHost(
  repository: string,
  integrations: ScmIntegrationRegistry,
  settings: Omit<HostOptions, 'repository'> = {},
): GitHost {
  // Neither message repeats the URL, which may hold a token.
  if (!/^https?:\/\//.test(repository) || !URL.canParse(repository)) {
    throw new Error(
      "A target's repository must be the https:// address of its web page.",
    );
  }
  const { username, password, search, hash } = new URL(repository);
  if (username || password || search || hash) {
    throw new Error(
      "A target's repository must be an address without credentials or a query. Put credentials under integrations.",
    );
  }

  const options = { ...settings, repository };
  const github = integrations.github.byUrl(repository);
  if (github) {
    return createGithubHost(options, github.config);
  }
  const gitlab = integrations.gitlab.byUrl(repository);
  if (gitlab) {
    return createGitlabHost(options, gitlab.config);
  }
  const gitea = integrations.gitea.byUrl(repository);
  if (gitea) {
    return createGiteaHost(options, gitea.config);
  }
  throw new Error(
    `No integration matches the repository ${repository}. Add its host under integrations.github, integrations.gitlab or integrations.gitea.`,
  );
}
