import { uniq } from 'lodash';
import { REPLY_TOO_LARGE, nothingOn } from '../http/HostError';
import type { GitlabApi } from './GitlabApi';

/** Answers nothing when the diff is past GitLab's limits. */
export async function compare(
  { repositories, project }: GitlabApi,
  from: string,
  to: string,
  straight: boolean,
): Promise<string[] | undefined> {
  const reply = await repositories
    .compare(project, from, to, { straight })
    .catch(nothingOn(REPLY_TOO_LARGE));
  return reply?.diffs && !reply.compare_timeout
    ? uniq(reply.diffs.flatMap(diff => [diff.new_path, diff.old_path]))
    : undefined;
}
