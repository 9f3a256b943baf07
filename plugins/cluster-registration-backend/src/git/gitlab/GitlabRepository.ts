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
  areAsExpected,
  lostRace,
  operationOn,
  oversizedFile,
  parentOf,
  readEach,
  submoduleAt,
} from '../files';
import { entryAt } from '../folder/listFiles';
import { MODES } from '../folder/objectIds';
import { REPLY_TOO_LARGE, hasStatus, nothingOn, says } from '../http/HostError';
import { probeWrite } from '../probeWrite';
import { readFiles } from '../readFiles';
import { compare } from './compare';
import type { GitlabApi } from './GitlabApi';

type GitlabFile = GitFile & { lastCommit?: string };

export const PAGE_SIZE = 100;

const MAX_PATH_BYTES = 4096;

/** GitLab serves a link as a file that holds its target, and a submodule as an empty one. Only the tree tells. */
function couldBePath(bytes: Uint8Array): boolean {
  return (
    bytes.length <= MAX_PATH_BYTES &&
    !/[\n{]|: /.test(Buffer.from(bytes).toString())
  );
}

const PAGES = { view: '-/blob', edit: '-/edit', history: '-/commits' };

export class GitlabRepository implements GitRepository {
  private readonly project: string;

  constructor(
    readonly url: string,
    private readonly api: GitlabApi,
  ) {
    this.project = this.api.project;
  }

  async headOf(branch: string): Promise<string | undefined> {
    const found = await this.api.branches
      .show(this.project, branch)
      .catch(nothingOn(404, /Branch Not Found/i));
    return found?.commit.id;
  }

  archive(commit: string, folder: string): AsyncIterable<Uint8Array> {
    return this.api.downloadArchive(commit, folder);
  }

  /** A straight comparison is right after a force-push too, while the old commit lasts. */
  changedBetween(from: string, to: string): Promise<string[] | undefined> {
    return compare(this.api, from, to, true).catch(nothingOn(404));
  }

  fetchFiles(
    commit: string,
    paths: string[],
    oversized: Oversized,
  ): Promise<Map<string, GitFile>> {
    return readEach(paths, async path => {
      const file = await this.readFile(commit, path, oversized);
      if (!file) {
        return undefined;
      }
      const { blob, bytes, opaque } = file;
      const entry =
        !opaque && couldBePath(bytes)
          ? await entryAt(this, commit, path)
          : undefined;
      if (entry?.type === 'commit') {
        return submoduleAt(entry.sha);
      }
      return {
        blob,
        bytes,
        opaque: entry?.mode === MODES.link ? 'link' : opaque,
      };
    });
  }

  async commitsBeyond(
    base: string,
    commit: string,
  ): ReturnType<GitRepository['commitsBeyond']> {
    const found = await this.api.commits.all(this.project, {
      refName: `${base}..${commit}`,
      perPage: 50,
      page: 1,
    });
    return found.map(({ id, parent_ids: parents, message }) => ({
      id,
      parents: parents ?? [],
      message,
    }));
  }

  async fileHistory(
    from: string,
    path: string,
    limit: number,
  ): Promise<FileCommit[]> {
    const { commits, project } = this.api;
    const found = await commits.all(project, {
      refName: from,
      path,
      perPage: limit,
      page: 1,
    });
    return found.map(commit => ({
      id: commit.id,
      url: commit.web_url,
      parents: commit.parent_ids ?? [],
      message: commit.message,
      author: commit.author_name,
      committedAt: commit.committed_date ?? commit.created_at,
    }));
  }

  /** GitLab knows nothing of expected blobs, so we compare them, and it guards each file's last commit. */
  async commit(commit: Commit): Promise<'committed' | 'conflict'> {
    const { branch, createFrom, message, files } = commit;
    const parent = await parentOf(this, commit);
    if (!parent) {
      return 'conflict';
    }
    const paths = files.map(({ path }) => path);
    // GitLab compares a last commit on the start branch, and a start commit has none.
    const found: Map<string, GitlabFile> = createFrom
      ? await readFiles(this, parent, paths, 'empty')
      : await readEach(paths, path => this.readFile(parent, path, 'empty'));
    if (!areAsExpected(files, found)) {
      return 'conflict';
    }

    try {
      await this.api.commits.create(
        this.project,
        branch,
        message,
        files.map(file => ({
          action: operationOn(file),
          filePath: file.path,
          // As text, GitLab may change the line endings.
          encoding: 'base64',
          content: Buffer.from(file.content ?? '').toString('base64'),
          lastCommitId: found.get(file.path)?.lastCommit,
        })),
        createFrom ? { startSha: parent } : {},
      );
      return 'committed';
    } catch (error) {
      if (
        hasStatus(error, 400, 409) &&
        (await lostRace(this, commit, parent))
      ) {
        return 'conflict';
      }
      throw error;
    }
  }

  probeWrite(base: string): Promise<void> {
    return probeWrite(this.api.branches.create(this.project, base, base));
  }

  pageUrl(page: FilePage, branch: string, path: string): string {
    return `${this.url}/${PAGES[page]}/${encodePath(`${branch}/${path}`)}`;
  }

  private async readFile(
    commit: string,
    path: string,
    oversized: Oversized,
  ): Promise<GitlabFile | undefined> {
    try {
      const file = await this.api.files.show(this.project, path, commit);
      const blob = file.blob_id;
      const read =
        file.size > MAX_FILE_BYTES
          ? oversizedFile(this.url, { path, blob }, oversized)
          : { blob, bytes: Buffer.from(file.content, 'base64') };
      return { ...read, lastCommit: file.last_commit_id };
    } catch (error) {
      if (hasStatus(error, REPLY_TOO_LARGE)) {
        return oversizedFile(this.url, { path, blob: '' }, oversized);
      }
      if (says(error, 404, /File Not Found/i)) {
        return undefined;
      }
      throw error;
    }
  }

  /** Gitbeaker follows the links to the next pages. */
  async readTree(
    { commit, path }: Folder,
    recursive: boolean,
  ): Promise<TreeEntry[]> {
    const options = {
      ref: commit,
      path: path.replace(/\/$/, '') || undefined,
      recursive,
      pagination: 'keyset',
      perPage: PAGE_SIZE,
    } as const;
    const entries = await this.api.repositories.allRepositoryTrees(
      this.project,
      options,
    );
    return entries.map(entry => ({ ...entry, sha: entry.id }));
  }
}
