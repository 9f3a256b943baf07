import type { GitLabIntegrationConfig } from '@backstage/integration';
import type { GitHost } from '@cluster-registration/backstage-plugin-cluster-registration-node/alpha';
import type { HostOptions } from '../http/HostConnection';
import { connectGitlab } from './GitlabApi';
import { GitlabPullRequests } from './GitlabPullRequests';
import { GitlabRepository } from './GitlabRepository';

export function createGitlabHost(
  options: HostOptions,
  config: GitLabIntegrationConfig,
): GitHost {
  const api = connectGitlab(options, config);
  const repository = new GitlabRepository(options.repository, api);
  return { repository, pullRequests: new GitlabPullRequests(api, repository) };
}
