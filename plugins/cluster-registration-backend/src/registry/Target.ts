import type { Profile } from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import type { TargetConfig } from '../config/readTargets';
import type { Sources } from '../kubernetes/Sources';
import type { ArgoCdIndex } from '../indexes/argoCd/ArgoCdIndex';
import type { ClusterIndex } from '../indexes/cluster/ClusterIndex';
import type { RepositoryIndex } from '../indexes/repository/RepositoryIndex';

export type Target = {
  config: TargetConfig;
  repository: RepositoryIndex;
  /** Shared by the targets that sync to the same cluster. */
  cluster: ClusterIndex;
  /** Shared by the targets that read the same Argo CD. */
  argoCd: ArgoCdIndex;
  sources: Sources;
};

/** How current the repository's index and the cluster's are, for one profile. */
export function statesOf(
  { repository, cluster }: Target,
  profile: string,
): RepositoryIndex['state'][] {
  return [repository.stateOf(profile), cluster.served(profile).state];
}

export function serves(
  { id }: TargetConfig,
  { targets }: Pick<Profile, 'targets'>,
): boolean {
  return targets?.includes(id) ?? true;
}
