import { ConfigReader } from '@backstage/config';
import { ScmIntegrations } from '@backstage/integration';
import type { JsonObject } from '@backstage/types';
import type { GitHost } from '@cluster-registration/backstage-plugin-cluster-registration-node/alpha';
import { RegisteredHosts } from '../RegisteredHosts';

export function hostFor(
  repository: string,
  integrations: JsonObject,
  timeoutMs?: number,
): GitHost {
  return new RegisteredHosts().createHost({
    repository,
    integrations: ScmIntegrations.fromConfig(
      new ConfigReader({ integrations }),
    ),
    timeoutMs,
  });
}
