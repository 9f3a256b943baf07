import type { GithubIntegrationConfig } from '@backstage/integration';
import type { GitHost } from '@cluster-registration/backstage-plugin-cluster-registration-node/alpha';
import type { HostOptions } from '../http/HostConnection';
import { connectGithub } from './GithubApi';
import { GithubPullRequests } from './GithubPullRequests';
import { GithubRepository } from './GithubRepository';

export function createGithubHost(
  options: HostOptions,
  config: GithubIntegrationConfig,
): GitHost {
  const api = connectGithub(options, config);
  const repository = new GithubRepository(options.repository, api);
  return { repository, pullRequests: new GithubPullRequests(api, repository) };
}
