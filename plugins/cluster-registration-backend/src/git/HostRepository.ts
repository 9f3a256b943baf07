import { partition } from 'lodash';
import { encodePath } from './encodePath';
import { missingBranch, oversizedFile } from './files';
import { findFolder } from './folder/findFolder';
import { readFolder } from './folder/readFolder';
import type {
  Commit,
  FileCommit,
  Folder,
  GitFile,
  Oversized,
  TreeEntry,
} from './GitHost';

/** What comes between the repository and the branch in the address of a file's pages. */
type Pages = { view: string; edit: string; history: string };

// Past this the archive is cheaper than a call for each file.
export const MAX_SINGLE_READS = 100;

// Past this one listing of everything is cheaper than one for each folder.
const MAX_TREE_READS = 10;

function folderAround(paths: string[]): string {
  let folder = paths[0].slice(0, paths[0].lastIndexOf('/') + 1);
  for (const path of paths) {
    while (!path.startsWith(folder)) {
      folder = folder.replace(/[^/]*\/$/, '');
    }
  }
  return folder;
}

/** What reads the same way on every host. */
export abstract class HostRepository {
  constructor(
    readonly repository: string,
    private readonly pages: Pages,
  ) {}

  abstract headOf(branch: string): Promise<string | undefined>;
  /** With paths from the repository's root. */
  protected abstract readTree(
    folder: Folder,
    recursive: boolean,
  ): Promise<TreeEntry[]>;
  abstract archive(
    commit: string,
    folder: string,
  ): Promise<AsyncIterable<Uint8Array>>;
  abstract readSingly(
    commit: string,
    paths: string[],
    oversized?: Oversized,
  ): Promise<Map<string, GitFile>>;
  abstract fileHistory(
    commit: string,
    path: string,
    limit: number,
  ): Promise<FileCommit[]>;

  async knowsBranch(_branch: string): Promise<boolean> {
    return true;
  }

  async listChildren(folder: Folder): Promise<Map<string, string>> {
    const entries = await this.readTree(folder, false);
    return new Map(entries.map(({ path, sha }) => [path, sha]));
  }

  async listFiles(commit: string, path: string): Promise<TreeEntry[]> {
    const folder = await findFolder(this, commit, path);
    const entries = folder ? await this.readTree(folder, true) : [];
    return entries.filter(({ type }) => type !== 'tree');
  }

  async listFilesBeside(commit: string, path: string): Promise<TreeEntry[]> {
    const beside: TreeEntry[] = [];
    let folder: Folder | undefined = { commit, path: '' };
    while (folder && folder.path !== path) {
      const entries: TreeEntry[] = await this.readTree(folder, false);
      const next: TreeEntry | undefined = entries.find(entry =>
        path.startsWith(`${entry.path}/`),
      );
      beside.push(...entries.filter(entry => entry !== next));
      folder =
        next?.type === 'tree'
          ? { commit, path: `${next.path}/`, tree: next.sha }
          : undefined;
    }
    const [trees, files] = partition(beside, { type: 'tree' });
    if (trees.length > MAX_TREE_READS) {
      return this.listFiles(commit, '');
    }
    const nested = await Promise.all(
      trees.map(({ path: each, sha }) =>
        this.readTree({ commit, path: `${each}/`, tree: sha }, true),
      ),
    );
    return [...files, ...nested.flat().filter(({ type }) => type !== 'tree')];
  }

  async readFiles(
    commit: string,
    paths: string[],
    oversized: Oversized = 'throw',
  ): Promise<Map<string, GitFile>> {
    if (paths.length <= MAX_SINGLE_READS) {
      return this.readSingly(commit, paths, oversized);
    }
    const wanted = new Set(paths);
    const files = await readFolder(this, commit, folderAround(paths), path =>
      wanted.has(path),
    );
    for (const [path, { blob, opaque }] of files) {
      if (opaque === 'oversized') {
        files.set(
          path,
          oversizedFile(this.repository, { path, blob }, oversized),
        );
      }
    }
    return files;
  }

  async lastCommitMessage(
    commit: string,
    path: string,
  ): Promise<string | undefined> {
    return (await this.fileHistory(commit, path, 1))[0]?.message;
  }

  fileUrls(branch: string, path: string): { url: string; editUrl: string } {
    return {
      url: this.pageUrl('view', branch, path),
      editUrl: this.pageUrl('edit', branch, path),
    };
  }

  historyUrl(branch: string, path: string): string {
    return this.pageUrl('history', branch, path);
  }

  /** For the hosts whose answer on a file does not say whether it is a link. */
  protected async entryAt(
    commit: string,
    path: string,
  ): Promise<TreeEntry | undefined> {
    const folder = await findFolder(this, commit, folderAround([path]));
    const entries = folder && (await this.readTree(folder, false));
    return entries?.find(entry => entry.path === path);
  }

  /** Answers nothing when the branch to add to is gone. */
  protected async parentOf({
    branch,
    createFrom,
  }: Commit): Promise<string | undefined> {
    const parent = await this.headOf(createFrom ?? branch);
    if (!parent && createFrom) {
      throw missingBranch(this.repository, createFrom);
    }
    return parent;
  }

  /** A host's own rules refuse a commit with the same codes as a lost race, so the branch has to tell. */
  protected async lostRace(
    { branch, createFrom }: Commit,
    parent: string,
  ): Promise<boolean> {
    return (await this.headOf(branch)) !== (createFrom ? undefined : parent);
  }

  private pageUrl(page: keyof Pages, branch: string, path: string): string {
    return `${this.repository}/${this.pages[page]}/${encodePath(`${branch}/${path}`)}`;
  }
}
