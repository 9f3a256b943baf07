import {
  type ChangeResponse,
  isMergeObstacle,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { memoize } from 'lodash';
import pLimit from 'p-limit';
import type { Registry } from '../../registry/Registry';
import { readObstacles } from '../edits/readObstacles';

const PARALLEL_PULLS = 3;

/** Says of each pull request that was open already what keeps it from being merged at this moment. */
export async function withObstacles(
  response: ChangeResponse,
  registry: Registry,
): Promise<ChangeResponse> {
  const limit = pLimit(PARALLEL_PULLS);
  const read = memoize((url: string, target: string) =>
    limit(readObstacles, registry.target(target), url),
  );
  const items = response.items.map(async item => {
    const { ref, pullRequest, findings } = item;
    return pullRequest
      ? {
          ...item,
          findings: [
            ...findings.filter(finding => !isMergeObstacle(finding)),
            ...(await read(pullRequest.url, ref.target)),
          ],
        }
      : item;
  });
  return { ...response, items: await Promise.all(items) };
}
