import type { GiteaIntegrationConfig } from '@backstage/integration';
import { chunk } from 'lodash';
import type {
  Commit,
  Decoration,
  GitFile,
  GitHost,
  NewPullRequest,
  PullRequest,
} from '../GitHost';
import { GiteaApi, hasStatus, nothingOn } from './GiteaApi';

type GiteaPull = {
  number: number;
  html_url: string;
  state: string;
  head: { ref: string; sha: string; repo_id: number };
  base: { ref: string; sha: string; repo_id: number };
};

type GiteaTree = {
  tree: { path: string; type: string; sha: string }[] | null;
  total_count: number;
};

type GiteaFile = { path: string; sha: string; content: string | null };

type GiteaCommit = {
  commit: { message: string };
  parents: unknown[];
  files: { filename: string }[] | null;
};

const FILES_PER_READ = 30;

function encodePath(path: string): string {
  return path.split('/').map(encodeURIComponent).join('/');
}

function toPullRequest(pull: GiteaPull): PullRequest {
  return {
    number: pull.number,
    url: pull.html_url,
    open: pull.state === 'open',
    branch: pull.head.ref,
    headCommit: pull.head.sha,
    baseCommit: pull.base.sha,
    fromFork: pull.head.repo_id !== pull.base.repo_id,
  };
}

/** Needs Gitea 1.24 or later, which reads several files in one call. */
export class GiteaHost implements GitHost {
  private readonly api: GiteaApi;

  constructor(
    private readonly repository: string,
    config: GiteaIntegrationConfig,
  ) {
    this.api = new GiteaApi(repository, config);
  }

  async headOf(branch: string): Promise<string | undefined> {
    // Refs come straight from Git; the branch list is a copy that can lag. This matches by prefix.
    const refs = await this.api
      .call<{ ref: string; object: { sha: string } }[]>(
        'GET',
        `/git/refs/heads/${encodePath(branch)}`,
      )
      .catch(nothingOn(404));
    return [refs ?? []].flat().find(({ ref }) => ref === `refs/heads/${branch}`)
      ?.object.sha;
  }

  async listFiles(
    commit: string,
    folder: string,
  ): Promise<Map<string, string>> {
    const files = new Map<string, string>();
    for (let page = 1, seen = 0; ; page++) {
      const { tree, total_count: total } = await this.api.call<GiteaTree>(
        'GET',
        `/git/trees/${commit}?recursive=true&page=${page}`,
      );
      for (const { path, type, sha } of tree ?? []) {
        seen++;
        if (type === 'blob' && path.startsWith(folder)) {
          files.set(path, sha);
        }
      }
      if (!tree?.length || seen >= total) {
        return files;
      }
    }
  }

  async readFiles(
    commit: string,
    paths: string[],
  ): Promise<Map<string, GitFile>> {
    const files = new Map<string, GitFile>();
    for (const batch of chunk(paths, FILES_PER_READ)) {
      // Gitea stops early at its limits on count and size, so ask again for the rest.
      for (let rest = batch; rest.length > 0;) {
        const answers = await this.api.call<(GiteaFile | null)[]>(
          'POST',
          `/file-contents?ref=${commit}`,
          { files: rest },
        );
        for (const file of answers) {
          if (file) {
            files.set(file.path, {
              blob: file.sha,
              bytes: Buffer.from(file.content ?? '', 'base64'),
            });
          }
        }
        rest = rest.slice(Math.max(1, answers.length));
      }
    }
    return files;
  }

  async lastCommitMessage(
    commit: string,
    path: string,
  ): Promise<string | undefined> {
    const query = new URLSearchParams({
      sha: commit,
      path,
      limit: '1',
      stat: 'false',
      files: 'false',
      verification: 'false',
    });
    const commits = await this.api
      .call<GiteaCommit[]>('GET', `/commits?${query}`)
      .catch(nothingOn(404));
    return commits?.[0]?.commit.message;
  }

  async commit({
    branch,
    createFrom,
    message,
    files,
  }: Commit): Promise<'committed' | 'conflict'> {
    try {
      await this.api.call('POST', '/contents', {
        ...(createFrom
          ? { branch: createFrom, new_branch: branch }
          : { branch }),
        message,
        files: files.map(({ path, content, replaces }) => ({
          operation: replaces ? 'update' : 'create',
          path,
          content: Buffer.from(content).toString('base64'),
          // Without it Gitea overwrites whatever is there.
          sha: replaces,
        })),
      });
      return 'committed';
    } catch (error) {
      // Those who lose a race to create a branch get a 500.
      const lostRace =
        createFrom && hasStatus(error, 500) && (await this.headOf(branch));
      if (lostRace || hasStatus(error, 409, 422)) {
        return 'conflict';
      }
      throw error;
    }
  }

  async deleteBranch(branch: string): Promise<void> {
    await this.api
      .call('DELETE', `/branches/${encodePath(branch)}`)
      .catch(nothingOn(404));
  }

  async listOpenPullRequests(base: string): Promise<PullRequest[]> {
    const pulls = await this.api.list<GiteaPull | null>('/pulls', {
      state: 'open',
      sort: 'oldest',
    });
    return pulls.flatMap(pull =>
      pull?.base.ref === base ? toPullRequest(pull) : [],
    );
  }

  async findPullRequest(
    base: string,
    branch: string,
  ): Promise<PullRequest | undefined> {
    const pull = await this.api
      .call<GiteaPull>(
        'GET',
        `/pulls/${encodeURIComponent(base)}/${encodePath(branch)}`,
      )
      .catch(nothingOn(404));
    return pull && toPullRequest(pull);
  }

  async changedPaths({
    baseCommit,
    headCommit,
  }: PullRequest): Promise<string[]> {
    // A pull request's own file list follows a push only after a delay.
    const { commits } = await this.api.call<{ commits: GiteaCommit[] | null }>(
      'GET',
      `/compare/${baseCommit}...${headCommit}?verification=false`,
    );
    const paths = (commits ?? [])
      .filter(({ parents }) => parents.length < 2)
      .flatMap(({ files }) => (files ?? []).map(file => file.filename));
    return [...new Set(paths)];
  }

  async openPullRequest(
    base: string,
    branch: string,
    { title, body, draft }: NewPullRequest,
  ): Promise<PullRequest | undefined> {
    const pull = await this.api
      .call<GiteaPull>('POST', '/pulls', {
        title: draft ? `WIP: ${title}` : title,
        body,
        base,
        head: branch,
      })
      .catch(nothingOn(409));
    return pull && toPullRequest(pull);
  }

  async updatePullRequest(number: number, body: string): Promise<void> {
    await this.api.call('PATCH', `/pulls/${number}`, { body });
  }

  async decoratePullRequest(
    { number }: PullRequest,
    { labels, reviewers }: Decoration,
  ): Promise<string[]> {
    const problems: string[] = [];
    if (labels.length) {
      await this.api
        .call('POST', `/issues/${number}/labels`, { labels })
        .catch((error: Error) =>
          problems.push(`The labels were not added. ${error.message}`),
        );
    }
    for (const name of reviewers) {
      const team = name.split('/')[1];
      await this.api
        .call(
          'POST',
          `/pulls/${number}/requested_reviewers`,
          team ? { team_reviewers: [team] } : { reviewers: [name] },
        )
        .catch((error: Error) =>
          problems.push(
            `No review was requested from '${name}'. ${error.message}`,
          ),
        );
    }
    return problems;
  }

  async enableAutoMerge({ number, headCommit }: PullRequest): Promise<void> {
    await this.api.call('POST', `/pulls/${number}/merge`, {
      Do: 'merge',
      head_commit_id: headCommit,
      merge_when_checks_succeed: true,
    });
  }

  async closePullRequest(number: number): Promise<void> {
    await this.api.call('PATCH', `/pulls/${number}`, { state: 'closed' });
  }

  fileUrls(branch: string, path: string): { url: string; editUrl: string } {
    const location = encodePath(`${branch}/${path}`);
    return {
      url: `${this.repository}/src/branch/${location}`,
      editUrl: `${this.repository}/_edit/${location}`,
    };
  }
}
