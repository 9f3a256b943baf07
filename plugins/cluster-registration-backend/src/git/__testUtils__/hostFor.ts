import { ConfigReader } from '@backstage/config';
import { ScmIntegrations } from '@backstage/integration';
import type { JsonObject } from '@backstage/types';
import { createGitHost } from '../createGitHost';
import type { GitHost } from '../GitHost';

export function hostFor(
  repository: string,
  integrations: JsonObject,
  timeoutMs?: number,
): GitHost {
  return createGitHost(
    repository,
    ScmIntegrations.fromConfig(new ConfigReader({ integrations })),
    { timeoutMs },
  );
}
