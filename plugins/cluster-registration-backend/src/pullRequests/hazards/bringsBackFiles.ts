import { isKustomization } from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { UnrelatedHistory } from '../../git/pullRequests';
import { readFiles } from '../../git/readFiles';
import type { OwnPull } from '../../indexes/repository/OpenPullRequests';
import type { RepositoryIndex } from '../../indexes/repository/RepositoryIndex';

/**
 * Whether a stranded pull request carries content that the base branch dropped.
 * After a mere squash it does not: what it inherits is there already.
 */
export async function bringsBackFiles(
  { pull, own }: OwnPull,
  { host, headCommit = '' }: RepositoryIndex,
): Promise<boolean> {
  const inherited = await host.pullRequests
    .changedPaths({ ...pull, baseCommit: headCommit })
    .catch(error => {
      // Git refuses to merge those.
      if (error instanceof UnrelatedHistory) {
        return [];
      }
      throw error;
    });
  // Every later request changes these.
  const paths = inherited.filter(path => !isKustomization(path));
  const [before, now] = await Promise.all(
    [own.forkPoint, headCommit].map(commit =>
      readFiles(host.repository, commit, paths, 'empty'),
    ),
  );
  return paths.some(path => before.get(path)?.blob !== now.get(path)?.blob);
}
