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
  oversizedFile,
  parentOf,
  readEach,
  submoduleAt,
} from '../files';
import { entryAt } from '../folder/listFiles';
import { MODES, startObject } from '../folder/objectIds';
import { REPLY_TOO_LARGE, hasStatus, nothingOn } from '../http/HostError';
import { probeWrite } from '../probeWrite';
import { readFiles } from '../readFiles';
import { NO_COMMON_ANCESTOR, compare } from './compare';
import type { GithubApi } from './GithubApi';
import { listBlobs, listEntries, writeTree } from './trees';

const PAGES = { view: 'blob', edit: 'edit', history: 'commits' };

export class GithubRepository implements GitRepository {
  private readonly rest: GithubApi['octokit']['rest'];
  private readonly at: GithubApi['at'];

  constructor(
    readonly url: string,
    private readonly api: GithubApi,
  ) {
    this.rest = this.api.octokit.rest;
    this.at = this.api.at;
  }

  async headOf(branch: string): Promise<string | undefined> {
    try {
      const { data } = await this.rest.git.getRef({
        ...this.at,
        ref: `heads/${branch}`,
      });
      return data.object.sha;
    } catch (error) {
      // 409 is for an empty repository.
      if (!hasStatus(error, 404, 409)) {
        throw error;
      }
      // A repository that we may not see gives a 404 too.
      await this.rest.repos.get({ ...this.at });
      return undefined;
    }
  }

  archive(commit: string): AsyncIterable<Uint8Array> {
    return this.api.downloadTarball(commit);
  }

  async changedBetween(
    from: string,
    to: string,
  ): Promise<string[] | undefined> {
    try {
      // GitHub compares with the common ancestor, which after a force-push is not `from`.
      const { ancestor, paths } = await compare(this.api, from, to);
      return ancestor === from ? paths : undefined;
    } catch (error) {
      // The old commit is gone, or GitHub gave up on the diff.
      if (hasStatus(error, 404, 422, REPLY_TOO_LARGE)) {
        return undefined;
      }
      throw error;
    }
  }

  async fetchFiles(
    commit: string,
    paths: string[],
    oversized: Oversized,
  ): Promise<Map<string, GitFile>> {
    const files = await readEach(paths, path =>
      this.readFile(commit, path, oversized),
    );
    if (files.size < paths.length) {
      // The 404 could as well have been about the commit or the repository.
      await this.rest.git.getCommit({ ...this.at, commit_sha: commit });
    }
    return files;
  }

  async commitsBeyond(
    base: string,
    commit: string,
  ): ReturnType<GitRepository['commitsBeyond']> {
    const { rest, at } = this;
    // Without a page size, it keeps the newest commits.
    const compared = await rest.repos
      .compareCommitsWithBasehead({ ...at, basehead: `${base}...${commit}` })
      .catch(nothingOn(404, NO_COMMON_ANCESTOR));
    const commits =
      compared?.data.commits ??
      (await rest.repos.listCommits({ ...at, sha: commit, per_page: 50 })).data;
    return commits.map(each => ({
      id: each.sha,
      parents: each.parents.map(({ sha }) => sha),
      message: each.commit.message,
    }));
  }

  async fileHistory(
    from: string,
    path: string,
    limit: number,
  ): Promise<FileCommit[]> {
    const { rest, at } = this;
    const { data } = await rest.repos.listCommits({
      ...at,
      sha: from,
      path,
      per_page: limit,
    });
    return data.map(({ commit, ...each }) => ({
      id: each.sha,
      url: each.html_url,
      parents: each.parents.map(({ sha }) => sha),
      message: commit.message,
      author: each.author?.login || commit.author?.name || 'unknown',
      committedAt: commit.committer?.date ?? '',
    }));
  }

  /** Nothing shows until the ref is written, and that fails if the branch has moved. */
  async commit(commit: Commit): Promise<'committed' | 'conflict'> {
    const { branch, createFrom, message, files } = commit;
    const { git } = this.rest;
    const parent = await parentOf(this, commit);
    if (!parent) {
      return 'conflict';
    }
    const [found, { data: base }] = await Promise.all([
      readFiles(
        this,
        parent,
        files.map(({ path }) => path),
        'empty',
      ),
      git.getCommit({ ...this.at, commit_sha: parent }),
    ]);
    if (!areAsExpected(files, found)) {
      return 'conflict';
    }

    const tree = await writeTree(this.api, base.tree.sha, files);
    const {
      data: { sha },
    } = await git.createCommit({
      ...this.at,
      message,
      tree,
      parents: [parent],
    });
    try {
      await (createFrom
        ? git.createRef({ ...this.at, ref: `refs/heads/${branch}`, sha })
        : git.updateRef({
            ...this.at,
            ref: `heads/${branch}`,
            sha,
            force: false,
          }));
      return 'committed';
    } catch (error) {
      if (
        hasStatus(error, 409, 422) &&
        (await lostRace(this, commit, parent))
      ) {
        return 'conflict';
      }
      throw error;
    }
  }

  probeWrite(base: string, sha: string): Promise<void> {
    return probeWrite(
      this.rest.git.createRef({ ...this.at, ref: `refs/heads/${base}`, sha }),
    );
  }

  pageUrl(page: FilePage, branch: string, path: string): string {
    return `${this.url}/${PAGES[page]}/${encodePath(`${branch}/${path}`)}`;
  }

  readTree(folder: Folder, recursive: boolean): Promise<TreeEntry[]> {
    return (recursive ? listBlobs : listEntries)(this.api, folder);
  }

  private async readFile(
    commit: string,
    path: string,
    oversized: Oversized,
  ): Promise<GitFile | undefined> {
    const reply = await this.rest.repos
      .getContent({
        ...this.at,
        path,
        ref: commit,
        mediaType: { format: 'object' },
      })
      .catch(nothingOn(404));
    const file = reply?.data;
    if (!file || Array.isArray(file) || String(file.type) === 'dir') {
      return undefined;
    }
    const blob = file.sha;
    if (file.type === 'submodule') {
      return submoduleAt(blob);
    }
    if (file.size > MAX_FILE_BYTES) {
      return oversizedFile(this.url, { path, blob }, oversized);
    }
    // Past 1 MB the content is left out.
    const bytes =
      file.type === 'file' && file.encoding === 'base64'
        ? Buffer.from(file.content, 'base64')
        : await this.readBlob(blob);
    if (file.type === 'symlink') {
      return { blob, bytes, opaque: 'link' };
    }
    // GitHub answers for a link to a file with that file's content.
    const isOwn =
      file.path === path &&
      file.size === bytes.length &&
      startObject('blob', bytes.length, blob).update(bytes).digest('hex') ===
        blob;
    const entry = isOwn ? undefined : await entryAt(this, commit, path);
    return entry
      ? {
          blob: entry.sha,
          bytes: await this.readBlob(entry.sha),
          ...(entry.mode === MODES.link && { opaque: 'link' }),
        }
      : { blob, bytes };
  }

  private async readBlob(blob: string): Promise<Buffer> {
    const { data } = await this.rest.git.getBlob({
      ...this.at,
      file_sha: blob,
    });
    return Buffer.from(data.content, 'base64');
  }
}
