import type { GiteaIntegrationConfig } from '@backstage/integration';
import type { GitHost } from '@cluster-registration/backstage-plugin-cluster-registration-node/alpha';
import type { HostOptions } from '../http/HostConnection';
import { GiteaApi } from './GiteaApi';
import { GiteaPullRequests } from './GiteaPullRequests';
import { GiteaRepository } from './GiteaRepository';

export function createGiteaHost(
  options: HostOptions,
  config: GiteaIntegrationConfig,
): GitHost {
  const api = new GiteaApi(options, config);
  const repository = new GiteaRepository(options.repository, api);
  return { repository, pullRequests: new GiteaPullRequests(api, repository) };
}
