import {
  type Finding,
  mergeObstacles,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { noop } from 'lodash';
import { readHealth } from '../../git/readHealth';
import type { Target } from '../../registry/Target';

/** Asks the host, as the index can be a poll behind, and knows nothing of a pull request that only removes a file. */
export async function readObstacles(
  { repository }: Target,
  url: string,
): Promise<Finding[]> {
  const pull = repository.openPullRequests().find(each => each.url === url);
  return mergeObstacles(
    url,
    pull && (await readHealth(repository.host.pullRequests, pull, noop)),
  );
}
