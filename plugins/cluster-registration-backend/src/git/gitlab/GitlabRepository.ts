import type { GitLabIntegrationConfig } from '@backstage/integration';
import {
  MAX_FILE_BYTES,
  areAsExpected,
  operationOn,
  oversizedFile,
  readEach,
  submoduleAt,
} from '../files';
import { MODES } from '../folder/objectIds';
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
import { REPLY_TOO_LARGE, hasStatus, nothingOn, says } from '../http/HostError';
import { type GitlabApi, connectGitlab } from './GitlabApi';
import { fileHistory } from './history';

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

/** Branches, commits and files. */
export class GitlabRepository extends HostRepository {
  protected readonly api: GitlabApi;
  protected readonly project: string;

  constructor(options: HostOptions, config: GitLabIntegrationConfig) {
    super(options.repository, {
      view: '-/blob',
      edit: '-/edit',
      history: '-/commits',
    });
    this.api = connectGitlab(options, config);
    this.project = this.api.project;
  }

  async headOf(branch: string): Promise<string | undefined> {
    const found = await this.api.branches
      .show(this.project, branch)
      .catch(nothingOn(404, /Branch Not Found/i));
    return found?.commit.id;
  }

  async archive(
    commit: string,
    folder: string,
  ): Promise<AsyncIterable<Uint8Array>> {
    return this.api.downloadArchive(commit, folder);
  }

  /** A straight comparison is right after a force-push too, while the old commit lasts. */
  changedBetween(from: string, to: string): Promise<string[] | undefined> {
    return this.compare(from, to, true).catch(nothingOn(404));
  }

  readSingly(
    commit: string,
    paths: string[],
    oversized: Oversized = 'throw',
  ): Promise<Map<string, GitFile>> {
    return readEach(paths, async path => {
      const file = await this.readFile(commit, path, oversized);
      if (!file) {
        return undefined;
      }
      const { blob, bytes, opaque } = file;
      const entry =
        !opaque && couldBePath(bytes)
          ? await this.entryAt(commit, path)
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

  fileHistory(
    commit: string,
    path: string,
    limit: number,
  ): Promise<FileCommit[]> {
    return fileHistory(this.api, commit, path, limit);
  }

  /** GitLab knows nothing of expected blobs, so we compare them, and it guards each file's last commit. */
  async commit(commit: Commit): Promise<'committed' | 'conflict'> {
    const { branch, createFrom, message, files } = commit;
    const parent = await this.parentOf(commit);
    if (!parent) {
      return 'conflict';
    }
    const paths = files.map(({ path }) => path);
    // GitLab compares a last commit on the start branch, and a start commit has none.
    const found: Map<string, GitlabFile> = createFrom
      ? await this.readFiles(parent, paths, 'empty')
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
      if (hasStatus(error, 400, 409) && (await this.lostRace(commit, parent))) {
        return 'conflict';
      }
      throw error;
    }
  }

  async deleteBranch(branch: string): Promise<void> {
    await this.api.branches
      .remove(this.project, branch)
      .catch(nothingOn(404, /Branch Not Found/i));
  }

  /** Answers nothing when the diff is past GitLab's limits. */
  protected async compare(
    from: string,
    to: string,
    straight: boolean,
  ): Promise<string[] | undefined> {
    const reply = await this.api.repositories
      .compare(this.project, from, to, { straight })
      .catch(nothingOn(REPLY_TOO_LARGE));
    return reply?.diffs && !reply.compare_timeout
      ? [
          ...new Set(
            reply.diffs.flatMap(diff => [diff.new_path, diff.old_path]),
          ),
        ]
      : undefined;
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
          ? oversizedFile(this.repository, { path, blob }, oversized)
          : { blob, bytes: Buffer.from(file.content, 'base64') };
      return { ...read, lastCommit: file.last_commit_id };
    } catch (error) {
      if (hasStatus(error, REPLY_TOO_LARGE)) {
        return oversizedFile(this.repository, { path, blob: '' }, oversized);
      }
      if (says(error, 404, /File Not Found/i)) {
        return undefined;
      }
      throw error;
    }
  }

  /** Gitbeaker follows the links to the next pages. */
  protected async readTree(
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
