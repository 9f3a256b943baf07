import type {
  GitFile,
  GitRepository,
} from '@cluster-registration/backstage-plugin-cluster-registration-node/alpha';
import { LRUCache } from 'lru-cache';

/** A file whose content is known by its id. */
export type Blob = { path: string; blob: string | undefined };

const MAX_BYTES = 32 * 1024 * 1024;
const BYTES_PER_ENTRY = 300;

const caches = new WeakMap<GitRepository, LRUCache<string, GitFile>>();

const keyOf = ({ path, blob }: Blob): string => `${blob} ${path}`;

/** Has `read` fetch only the files that were not read lately with this very content. */
export async function readBlobs(
  repository: GitRepository,
  blobs: Blob[],
  read: (paths: string[]) => Promise<Map<string, GitFile>>,
): Promise<Map<string, GitFile>> {
  const cache =
    caches.get(repository) ??
    new LRUCache({
      maxSize: MAX_BYTES,
      sizeCalculation: ({ bytes }: GitFile) => bytes.length + BYTES_PER_ENTRY,
    });
  caches.set(repository, cache);

  const files = new Map<string, GitFile>();
  const missing = new Set<string>();
  for (const each of blobs) {
    const known = cache.get(keyOf(each));
    if (known) {
      files.set(each.path, known);
    } else {
      missing.add(each.path);
    }
  }
  for (const [path, file] of await read([...missing])) {
    files.set(path, file);
    if (!file.opaque) {
      cache.set(keyOf({ path, blob: file.blob }), file);
    }
  }
  return files;
}
