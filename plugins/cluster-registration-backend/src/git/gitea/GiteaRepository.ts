import type {
  Commit,
  FileCommit,
  FilePage,
  Folder,
  GitFile,
  GitRepository,
  Oversized,
  TreeEntry,
} from '@cluster-registration/backstage-plugin-cluster-registration-node/alpha';
import { encodePath } from '../encodePath';
import {
  MAX_FILE_BYTES,
  missingBranch,
  operationOn,
  oversizedFile,
  submoduleAt,
} from '../files';
import { hasStatus, nothingOn, says } from '../http/HostError';
import { probeWrite } from '../probeWrite';
import { allPathsIn, commitsBetween, firstParentLine } from './compare';
import type { GiteaApi } from './GiteaApi';
import { commitsBeyond, fileHistory } from './history';

type GiteaRef = { ref: string; object: { sha: string } };
type GiteaTree = { tree: TreeEntry[] | null; total_count: number };
type GiteaFile = Omit<TreeEntry, 'mode'> & {
  size: number;
  content: string | null;
  target: string | null;
};

const FILES_PER_READ = 30;

const PAGES = { view: 'src/branch', edit: '_edit', history: 'commits/branch' };

/** Needs Gitea 1.24 or later, which reads several files in one call. */
export class GiteaRepository implements GitRepository {
  // It pushes, and a second push of the same commit finds nothing to refuse.
  readonly sharesNewBranches = true;

  constructor(
    readonly url: string,
    private readonly api: GiteaApi,
  ) {}

  async headOf(branch: string): Promise<string | undefined> {
    // Refs come straight from Git; the branch list is a copy that can lag. This matches by prefix.
    const refs = await this.api.find<GiteaRef | GiteaRef[]>(
      `/git/refs/heads/${encodePath(branch)}`,
    );
    if (!refs) {
      // A repository that we may not see gives the same answer.
      await this.api.get('');
    }
    return [refs ?? []].flat().find(({ ref }) => ref === `refs/heads/${branch}`)
      ?.object.sha;
  }

  /** Gitea records a branch after Git has it, and not at all if it dies in between. */
  async knowsBranch(branch: string): Promise<boolean> {
    const known = await this.api.find(`/branches/${encodePath(branch)}`);
    return known !== undefined;
  }

  archive(commit: string): AsyncIterable<Uint8Array> {
    return this.api.download(`/archive/${commit}.tar.gz`);
  }

  async changedBetween(
    from: string,
    to: string,
  ): Promise<string[] | undefined> {
    const commits = await commitsBetween(this.api, from, to).catch(
      nothingOn(404),
    );
    const line = commits && firstParentLine(commits, from, to);
    return line && allPathsIn(this.api, line);
  }

  async fetchFiles(
    commit: string,
    paths: string[],
    oversized: Oversized,
  ): Promise<Map<string, GitFile>> {
    const files = new Map<string, GitFile>();
    // Gitea stops early at its limits on count and size, so go on from where it did.
    for (let done = 0; done < paths.length;) {
      const { data: answers } = await this.api.send<(GiteaFile | null)[]>(
        'POST',
        `/file-contents?ref=${commit}`,
        { files: paths.slice(done, done + FILES_PER_READ) },
        { onlyReads: true },
      );
      if (!answers?.length) {
        const path = paths[done++];
        files.set(path, oversizedFile(this.url, { path, blob: '' }, oversized));
        continue;
      }
      for (const answer of answers) {
        const path = paths[done++];
        // The batch gives null for any failure, so only a 404 shows that the file is missing.
        const file =
          answer ??
          (await this.api.find<GiteaFile>(
            `/contents/${encodePath(path)}?ref=${commit}`,
          ));
        if (file && ['file', 'symlink', 'submodule'].includes(file.type)) {
          files.set(path, this.toGitFile(file, oversized));
        }
      }
    }
    return files;
  }

  commitsBeyond(
    base: string,
    commit: string,
  ): ReturnType<GitRepository['commitsBeyond']> {
    return commitsBeyond(this.api, base, commit);
  }

  fileHistory(
    commit: string,
    path: string,
    limit: number,
  ): Promise<FileCommit[]> {
    return fileHistory(this.api, commit, path, limit);
  }

  async commit({
    branch,
    createFrom,
    message,
    files,
  }: Commit): Promise<'committed' | 'conflict'> {
    // Gitea's answer to the loser of a race is a bare 500, so the branch has to tell.
    const before = createFrom ? undefined : await this.headOf(branch);
    if (!createFrom && !before) {
      return 'conflict';
    }
    try {
      const body = {
        ...(createFrom
          ? { branch: createFrom, new_branch: branch }
          : { branch }),
        message,
        files: files.map(file => ({
          operation: operationOn(file),
          path: file.path,
          content: Buffer.from(file.content ?? '').toString('base64'),
          // Without it Gitea overwrites whatever is there.
          sha: file.replaces,
        })),
      };
      // Gitea starts Git several times for each file.
      await this.api.send('POST', '/contents', body, {
        slow: files.length > FILES_PER_READ,
      });
      return 'committed';
    } catch (error) {
      if (createFrom && says(error, 404, /branch does not exist/)) {
        throw missingBranch(this.url, createFrom);
      }
      if (
        hasStatus(error, 409) ||
        says(error, 422, /already exists|does not match/) ||
        says(error, 404, /(object|file) does not exist/) ||
        (hasStatus(error, 500) && (await this.headOf(branch)) !== before)
      ) {
        return 'conflict';
      }
      throw error;
    }
  }

  probeWrite(base: string): Promise<void> {
    return probeWrite(
      this.api.call('POST', '/branches', {
        new_branch_name: base,
        old_ref_name: base,
      }),
    );
  }

  pageUrl(page: FilePage, branch: string, path: string): string {
    return `${this.url}/${PAGES[page]}/${encodePath(`${branch}/${path}`)}`;
  }

  private toGitFile(
    { path, type, sha: blob, size, content, target }: GiteaFile,
    oversized: Oversized,
  ): GitFile {
    if (type === 'submodule') {
      return submoduleAt(blob);
    }
    if (type === 'symlink') {
      return { blob, bytes: Buffer.from(target ?? ''), opaque: 'link' };
    }
    // Past its own limit Gitea leaves the content out.
    return size > MAX_FILE_BYTES || (size > 0 && !content)
      ? oversizedFile(this.url, { path, blob }, oversized)
      : { blob, bytes: Buffer.from(content ?? '', 'base64') };
  }

  async readTree(folder: Folder, recursive: boolean): Promise<TreeEntry[]> {
    const entries: TreeEntry[] = [];
    for (let page = 1; ; page++) {
      const { tree, total_count: total } = await this.api.get<GiteaTree>(
        `/git/trees/${folder.tree ?? folder.commit}`,
        { recursive, page },
      );
      for (const entry of tree ?? []) {
        entries.push({ ...entry, path: folder.path + entry.path });
      }
      if (!tree?.length || entries.length >= total) {
        return entries;
      }
    }
  }
}
