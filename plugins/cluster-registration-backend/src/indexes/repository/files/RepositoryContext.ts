import type { Profile } from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import type { GitHost } from '@cluster-registration/backstage-plugin-cluster-registration-node/alpha';
import type { TargetConfig } from '../../../config/readTargets';

/** What it takes to find the served resources in a repository's files. */
export type RepositoryContext = {
  target: TargetConfig;
  host: GitHost;
  profiles: Profile[];
};

export type FileContext = Omit<RepositoryContext, 'host'> & { path: string };
