import { editsConflict } from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import type { GitRepository } from '@cluster-registration/backstage-plugin-cluster-registration-node/alpha';
import { intersection } from 'lodash';
import { commitsBetween, mergeBaseOf, pathsIn } from './compare';
import type { GiteaApi } from './GiteaApi';

/** Whether two commits have changed the same lines since they parted. */
export async function linesConflict(
  api: GiteaApi,
  repository: GitRepository,
  base: string,
  head: string,
): Promise<boolean> {
  const sides = await Promise.all([
    commitsBetween(api, base, head),
    commitsBetween(api, head, base),
  ]);
  const paths = intersection(...sides.map(pathsIn));
  const ancestor = paths.length > 0 && (await mergeBaseOf(api, ...sides));
  if (!ancestor) {
    return false;
  }
  const versions = await Promise.all(
    [ancestor, head, base].map(commit =>
      repository.fetchFiles(commit, paths, 'empty'),
    ),
  );
  return paths.some(path => {
    const [original, ours, theirs] = versions.map(files => {
      const file = files.get(path);
      // One that is too large to read counts as a single line.
      return file && (Buffer.from(file.bytes).toString('latin1') || file.blob);
    });
    return editsConflict(original, ours, theirs);
  });
}
