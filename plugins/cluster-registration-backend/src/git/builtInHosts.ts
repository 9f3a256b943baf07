import type { ScmIntegrationRegistry } from '@backstage/integration';
import type {
  GitHost,
  GitHostProvider,
} from '@cluster-registration/backstage-plugin-cluster-registration-node/alpha';
import { createGiteaHost } from './gitea/createGiteaHost';
import { createGithubHost } from './github/createGithubHost';
import { createGitlabHost } from './gitlab/createGitlabHost';
import type { HostOptions } from './http/HostConnection';

/** What every provider gets. Only `repository` is promised to modules. */
export type ProviderOptions = HostOptions & {
  integrations: ScmIntegrationRegistry;
};

function provider<Config>(
  id: string,
  find: (integrations: ScmIntegrationRegistry) => {
    byUrl(url: string): { config: Config } | undefined;
  },
  create: (options: HostOptions, config: Config) => GitHost,
): GitHostProvider {
  return {
    id,
    createHost({ integrations, ...options }: ProviderOptions) {
      const integration = find(integrations).byUrl(options.repository);
      return integration && create(options, integration.config);
    },
  };
}

/** The last one is asked first. */
export const BUILT_IN_HOSTS = [
  provider('gitea', all => all.gitea, createGiteaHost),
  provider('gitlab', all => all.gitlab, createGitlabHost),
  provider('github', all => all.github, createGithubHost),
];
