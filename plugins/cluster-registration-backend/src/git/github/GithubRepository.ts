import type { GithubIntegrationConfig } from '@backstage/integration';
import {
  MAX_FILE_BYTES,
  areAsExpected,
  oversizedFile,
  readEach,
  submoduleAt,
} from '../files';
import { MODES, startObject } from '../folder/objectIds';
import type {
  Commit,
  FileCommit,
  Folder,
  GitFile,
  Oversized,
  TreeEntry,
} from '../GitHost';
import { HostRepository } from '../HostRepository';
import type { HostOptions } from '../http/HostConnection';
import { REPLY_TOO_LARGE, hasStatus, nothingOn } from '../http/HostError';
import { type GithubApi, connectGithub } from './GithubApi';
import { fileHistory } from './history';
import { listBlobs, listEntries, writeTree } from './trees';

type ChangedFile = { filename: string; previous_filename?: string };

// A comparison stops at this many files without saying so.
const MAX_COMPARED_FILES = 300;

export function pathsOf(files: ChangedFile[]): string[] {
  return [
    ...new Set(
      files.flatMap(file => [
        file.filename,
        file.previous_filename ?? file.filename,
      ]),
    ),
  ];
}

/** Branches, commits and files. */
export class GithubRepository extends HostRepository {
  protected readonly api: GithubApi;
  protected readonly rest: GithubApi['octokit']['rest'];
  protected readonly at: GithubApi['at'];

  constructor(options: HostOptions, config: GithubIntegrationConfig) {
    super(options.repository, {
      view: 'blob',
      edit: 'edit',
      history: 'commits',
    });
    this.api = connectGithub(options, config);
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

  async archive(commit: string): Promise<AsyncIterable<Uint8Array>> {
    return this.api.downloadTarball(commit);
  }

  async changedBetween(
    from: string,
    to: string,
  ): Promise<string[] | undefined> {
    try {
      // GitHub compares with the common ancestor, which after a force-push is not `from`.
      const { ancestor, paths } = await this.compare(from, to);
      return ancestor === from ? paths : undefined;
    } catch (error) {
      // The old commit is gone, or GitHub gave up on the diff.
      if (hasStatus(error, 404, 422, REPLY_TOO_LARGE)) {
        return undefined;
      }
      throw error;
    }
  }

  async readSingly(
    commit: string,
    paths: string[],
    oversized: Oversized = 'throw',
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

  fileHistory(
    commit: string,
    path: string,
    limit: number,
  ): Promise<FileCommit[]> {
    return fileHistory(this.api, commit, path, limit);
  }

  /** Nothing shows until the ref is written, and that fails if the branch has moved. */
  async commit(commit: Commit): Promise<'committed' | 'conflict'> {
    const { branch, createFrom, message, files } = commit;
    const { git } = this.rest;
    const parent = await this.parentOf(commit);
    if (!parent) {
      return 'conflict';
    }
    const [found, { data: base }] = await Promise.all([
      this.readFiles(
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
      if (hasStatus(error, 409, 422) && (await this.lostRace(commit, parent))) {
        return 'conflict';
      }
      throw error;
    }
  }

  async deleteBranch(branch: string): Promise<void> {
    await this.rest.git
      .deleteRef({ ...this.at, ref: `heads/${branch}` })
      .catch(nothingOn(422, /does not exist/));
  }

  protected readTree(folder: Folder, recursive: boolean): Promise<TreeEntry[]> {
    return (recursive ? listBlobs : listEntries)(this.api, folder);
  }

  /** Gives no paths when there may be more than GitHub lists. */
  protected async compare(
    from: string,
    to: string,
  ): Promise<{ ancestor: string; paths?: string[] }> {
    // The page size limits the commits. The first page has all the files.
    const { data } = await this.rest.repos.compareCommitsWithBasehead({
      ...this.at,
      basehead: `${from}...${to}`,
      per_page: 1,
    });
    const { files } = data;
    return {
      ancestor: data.merge_base_commit.sha,
      paths:
        files && files.length < MAX_COMPARED_FILES ? pathsOf(files) : undefined,
    };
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
      return oversizedFile(this.repository, { path, blob }, oversized);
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
    const entry = isOwn ? undefined : await this.entryAt(commit, path);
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
