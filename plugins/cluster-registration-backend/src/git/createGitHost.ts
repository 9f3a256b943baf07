import type { ScmIntegrationRegistry } from '@backstage/integration';
import { GiteaHost } from './gitea/GiteaHost';
import type { GitHost } from './GitHost';

export function createGitHost(
  repository: string,
  integrations: ScmIntegrationRegistry,
): GitHost {
  const gitea = integrations.gitea.byUrl(repository);
  if (!gitea) {
    throw new Error(
      `No Gitea integration matches the repository ${repository}. Add its host under integrations.gitea.`,
    );
  }
  return new GiteaHost(repository, gitea.config);
}
