import { formatResourceRef } from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import type { GitFile } from '@cluster-registration/backstage-plugin-cluster-registration-node/alpha';
import { differenceBy, uniqBy } from 'lodash';
import { posix } from 'node:path';
import { readFiles } from '../../../git/readFiles';
import {
  type FileContent,
  type FoundManifest,
  manifestsIn,
} from './manifestsIn';
import type { RepositoryContext } from './RepositoryContext';

type Version = { commit: string; path: string };

const MAX_VERSIONS = 5;

function namedIn({ manifests }: FileContent): FoundManifest[] {
  return manifests.filter(({ inferredFrom }) => !inferredFrom);
}

/** What a file that cannot be read held when it last could be. */
export async function lastReadable(
  source: RepositoryContext,
  { commit, path }: Version,
): Promise<FoundManifest[]> {
  const { repository } = source.host;
  const commits = await repository.fileHistory(commit, path, MAX_VERSIONS);
  for (const { parents } of commits) {
    const file =
      parents[0] &&
      (await readFiles(repository, parents[0], [path], 'empty')).get(path);
    if (!file) {
      break;
    }
    const content = manifestsIn(path, file, source);
    if (!content.fault) {
      return namedIn(content);
    }
  }
  return [];
}

async function behindLink(
  source: RepositoryContext,
  { commit, path }: Version,
  link: GitFile,
): Promise<FoundManifest[]> {
  const { repository } = source.host;
  const text = Buffer.from(link.bytes).toString();
  const real = posix.join(posix.dirname(path), text);
  if (text.startsWith('/') || real.startsWith('..')) {
    return [];
  }
  // Its author chooses the path, so a host's refusal of it must not stop the index.
  const files = await readFiles(repository, commit, [real], 'empty').catch(
    () => undefined,
  );
  const file = files?.get(real);
  return file ? namedIn(manifestsIn(path, file, source)) : [];
}

/** Asks Git whose file this is, where its text may not say. Unlike memory, that outlasts a restart. */
export async function traceFile(
  source: RepositoryContext,
  version: Version,
  file: GitFile,
  content: FileContent,
): Promise<FoundManifest[]> {
  const { fault, manifests } = content;
  const [linked, former] = await Promise.all([
    file.opaque === 'link' ? behindLink(source, version, file) : [],
    lastReadable(source, version),
  ]);
  const keyOf = ({ ref }: FoundManifest): string => formatResourceRef(ref);
  const formerly = new Map(former.map(each => [keyOf(each), each.manifest]));
  const named = namedIn(content).map(each => ({
    ...each,
    manifest: (each.fault && formerly.get(keyOf(each))) ?? each.manifest,
  }));
  const others = [
    ...linked.map(each => ({ ...each, line: undefined, fault })),
    ...former.map((each): FoundManifest => ({
      ...each,
      fault,
      inferredFrom: 'history',
    })),
    ...manifests,
  ];
  return [...named, ...differenceBy(uniqBy(others, keyOf), named, keyOf)];
}
