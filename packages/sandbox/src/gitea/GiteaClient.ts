import { setTimeout as sleep } from 'node:timers/promises';

export class GiteaError extends Error {
  readonly name = 'GiteaError';

  constructor(
    readonly status: number,
    message: string,
  ) {
    super(message);
  }
}

export type PullRequest = {
  number: number;
  title: string;
  body: string;
  state: 'open' | 'closed';
  merged: boolean;
  html_url: string;
  user: { login: string };
  head: { ref: string; sha: string };
};

export type Commit = {
  /** Content by path. Null deletes a file. */
  files: Record<string, string | null>;
  message?: string;
  /** `main` by default. */
  branch?: string;
  /** Creates this branch from `branch`, and commits there. */
  newBranch?: string;
};

const MERGE_ATTEMPTS = 100;

/** What one account does in Gitea. `repo` is always `owner/name`. */
export class GiteaClient {
  constructor(
    readonly url: string,
    readonly token: string,
  ) {}

  /** Calls a path under /api/v1. */
  async request<T>(method: string, path: string, body?: object): Promise<T> {
    const response = await fetch(`${this.url}/api/v1${path}`, {
      method,
      headers: {
        authorization: `token ${this.token}`,
        'content-type': 'application/json',
      },
      body: body && JSON.stringify(body),
      signal: AbortSignal.timeout(60_000),
    });
    const text = await response.text();
    if (!response.ok) {
      throw new GiteaError(
        response.status,
        `Gitea answered ${method} ${path} with ${response.status}: ${text.trim()}`,
      );
    }
    return (text ? JSON.parse(text) : undefined) as T;
  }

  /** Creates a public repository with a README on `main`, and returns `owner/name`. */
  async createRepo(
    name: string,
    options: { organization?: string; private?: boolean; empty?: boolean } = {},
  ): Promise<string> {
    const owner = options.organization
      ? `/orgs/${options.organization}`
      : '/user';
    const repo = await this.request<{ full_name: string }>(
      'POST',
      `${owner}/repos`,
      {
        name,
        private: options.private ?? false,
        auto_init: !options.empty,
        default_branch: 'main',
      },
    );
    return repo.full_name;
  }

  cloneUrl(repo: string): string {
    return `${this.url}/${repo}.git`;
  }

  /** The SHA of the last commit on `main`. */
  async headOf(repo: string): Promise<string> {
    const { commit } = await this.request<{ commit: { id: string } }>(
      'GET',
      `/repos/${repo}/branches/main`,
    );
    return commit.id;
  }

  /** Creates, changes and deletes files in one commit, and returns its SHA. */
  async commitFiles(repo: string, commit: Commit): Promise<string> {
    const { branch = 'main', message = 'Change files', newBranch } = commit;
    const existing = await this.listFiles(repo, branch);
    const files = Object.entries(commit.files).map(([path, content]) => {
      const sha = existing.get(path);
      if (content === null) {
        return { operation: 'delete', path, sha };
      }
      const encoded = Buffer.from(content).toString('base64');
      const operation = sha ? 'update' : 'create';
      return { operation, path, sha, content: encoded };
    });
    const result = await this.request<{ commit: { sha: string } }>(
      'POST',
      `/repos/${repo}/contents`,
      { branch, new_branch: newBranch, message, files },
    );
    return result.commit.sha;
  }

  /** The blob SHA of every file at a branch or commit, by path. */
  async listFiles(repo: string, ref = 'main'): Promise<Map<string, string>> {
    const files = new Map<string, string>();
    for (let page = 1, seen = 0; ; page++) {
      const { tree, total_count: total } = await this.request<{
        tree: { path: string; type: string; sha: string }[] | null;
        total_count: number;
      }>(
        'GET',
        `/repos/${repo}/git/trees/${encodeURIComponent(ref)}?recursive=true&page=${page}`,
      );
      for (const entry of tree ?? []) {
        seen++;
        if (entry.type === 'blob') {
          files.set(entry.path, entry.sha);
        }
      }
      if (!tree?.length || seen >= total) {
        return files;
      }
    }
  }

  async readBlob(repo: string, sha: string): Promise<string> {
    const blob = await this.request<{ content: string | null }>(
      'GET',
      `/repos/${repo}/git/blobs/${sha}`,
    );
    return Buffer.from(blob.content ?? '', 'base64').toString();
  }

  /** The file's text, or undefined if there is no such file. */
  async readFile(
    repo: string,
    path: string,
    ref = 'main',
  ): Promise<string | undefined> {
    const sha = (await this.listFiles(repo, ref)).get(path);
    return sha && this.readBlob(repo, sha);
  }

  async listBranches(repo: string): Promise<string[]> {
    const branches = await this.pages<{ name: string }>(
      `/repos/${repo}/branches?`,
    );
    return branches.map(branch => branch.name);
  }

  listPullRequests(
    repo: string,
    state: 'open' | 'closed' | 'all' = 'open',
  ): Promise<PullRequest[]> {
    return this.pages(`/repos/${repo}/pulls?state=${state}&`);
  }

  /** Far cheaper than `listPullRequests`, for which Gitea runs Git several times on each. */
  listPullTitles(
    repo: string,
    state: 'open' | 'closed' | 'all' = 'open',
  ): Promise<Pick<PullRequest, 'number' | 'title'>[]> {
    return this.pages(`/repos/${repo}/issues?type=pulls&state=${state}&`);
  }

  openPullRequest(
    repo: string,
    pull: { head: string; title: string; body?: string; base?: string },
  ): Promise<PullRequest> {
    const body = { base: 'main', ...pull };
    return this.request('POST', `/repos/${repo}/pulls`, body);
  }

  async mergePullRequest(repo: string, number: number): Promise<void> {
    for (let attempt = 1; ; attempt++) {
      try {
        await this.request('POST', `/repos/${repo}/pulls/${number}/merge`, {
          Do: 'merge',
        });
        return;
      } catch (error) {
        // Gitea refuses until it has checked for conflicts, and while it merges another.
        const passing =
          error instanceof GiteaError &&
          /try again later|cannot lock ref|out of date/i.test(error.message);
        if (!passing || attempt === MERGE_ATTEMPTS) {
          throw error;
        }
        await sleep(200);
      }
    }
  }

  async closePullRequest(repo: string, number: number): Promise<void> {
    await this.request('PATCH', `/repos/${repo}/pulls/${number}`, {
      state: 'closed',
    });
  }

  private async pages<T>(pathAndQuery: string): Promise<T[]> {
    const limit = 50;
    const all: T[] = [];
    for (let page = 1; ; page++) {
      const items = await this.request<T[] | null>(
        'GET',
        `${pathAndQuery}limit=${limit}&page=${page}`,
      );
      all.push(...(items ?? []));
      if (!items || items.length < limit) {
        return all;
      }
    }
  }
}
