import type { TargetConfig } from '../config/readTargets';
import type { Sources } from '../kubernetes/Sources';
import type { ClusterIndex } from './cluster/ClusterIndex';
import type { RepositoryIndex } from './repository/RepositoryIndex';

export type Target = {
  config: TargetConfig;
  repository: RepositoryIndex;
  /** Shared by the targets that sync to the same cluster. */
  cluster: ClusterIndex;
  sources: Sources;
};
