import { ServiceUnavailableError } from '@backstage/errors';
import type {
  Folder,
  GitFile,
  GitRepository,
} from '@cluster-registration/backstage-plugin-cluster-registration-node/alpha';
import { chunk } from 'lodash';
import { submoduleAt } from '../files';
import { type Blob, readBlobs } from '../readBlobs';
import { findFolder } from './findFolder';
import { listFiles } from './listFiles';
import { startObject, treeIds } from './objectIds';
import { type Unpacked, unpack } from './unpack';

// What was read is kept, so that a rate limit in the middle does not mean starting over.
const FILES_PER_STEP = 100;

/** The file as Git has it, if the archive only changed its line ends, as `eol=crlf` does. */
function withGitsLineEnds(
  { bytes }: Unpacked,
  blob: string,
): GitFile | undefined {
  const text = Buffer.from(bytes).toString('latin1').replaceAll('\r\n', '\n');
  const stored = Buffer.from(text, 'latin1');
  const id = startObject('blob', stored.length, blob).update(stored);
  return id.digest('hex') === blob ? { blob, bytes: stored } : undefined;
}

/** Whether these files hash to what the host says the folder holds. */
async function matchesTree(
  repository: GitRepository,
  folder: Folder,
  files: Map<string, Unpacked>,
): Promise<boolean> {
  const trees = treeIds(files);
  if (folder.tree) {
    return trees.get(folder.path) === folder.tree;
  }
  // Only GitHub tells the root's own id.
  return (await repository.readTree(folder, false)).every(
    ({ path, sha }) => (files.get(path)?.id ?? trees.get(`${path}/`)) === sha,
  );
}

/**
 * Reads the wanted files under a folder from the commit's archive. Attributes
 * such as export-ignore and export-subst make an archive differ from the
 * commit without a trace, so what does not match the tree is read file by file.
 * A file past the size limit comes without its bytes.
 */
export async function readFolder(
  repository: GitRepository,
  commit: string,
  path: string,
  isWanted: (path: string) => boolean,
): Promise<Map<string, GitFile>> {
  const folder = await findFolder(repository, commit, path);
  if (!folder) {
    return new Map();
  }
  const unpacked = await unpack(repository, folder, isWanted);
  const listed = (await matchesTree(repository, folder, unpacked))
    ? Array.from(unpacked, ([each, { id }]) => ({
        path: each,
        type: 'blob',
        sha: id,
      }))
    : await listFiles(repository, commit, path);

  const files = new Map<string, GitFile>();
  const mismatched: Blob[] = [];
  for (const { path: each, type, sha: blob } of listed) {
    const file = unpacked.get(each);
    if (!isWanted(each)) {
      continue;
    }
    if (type === 'commit') {
      files.set(each, submoduleAt(blob));
    } else if (file?.id === blob) {
      files.set(each, { blob, bytes: file.bytes, opaque: file.opaque });
    } else {
      const restored = file && withGitsLineEnds(file, blob);
      if (restored) {
        files.set(each, restored);
      } else {
        mismatched.push({ path: each, blob });
      }
    }
  }
  for (const step of chunk(mismatched, FILES_PER_STEP)) {
    const read = await readBlobs(repository, step, paths =>
      repository.fetchFiles(commit, paths, 'empty'),
    );
    read.forEach((file, each) => files.set(each, file));
  }
  const lost = mismatched.find(each => !files.has(each.path))?.path;
  if (lost) {
    throw new ServiceUnavailableError(
      `The Git host of ${repository.url} lists ${lost} in the commit ${commit}, but does not serve it. Try again.`,
    );
  }
  return files;
}
