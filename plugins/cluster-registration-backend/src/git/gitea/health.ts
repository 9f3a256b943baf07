import {
  type PullRequestHealth,
  editsConflict,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import type {
  Check,
  GitRepository,
  PullRequest,
} from '@cluster-registration/backstage-plugin-cluster-registration-node/alpha';
import { intersection } from 'lodash';
import { LRUCache } from 'lru-cache';
import { commitsBetween, mergeBaseOf, pathsIn } from './compare';
import type { GiteaApi } from './GiteaApi';
import type { GiteaPull } from './GiteaPull';

type GiteaStatus = { context: string; status: string; target_url: string };

const STATES: Record<string, Check['state']> = {
  pending: 'running',
  error: 'failed',
  failure: 'failed',
};

export async function checksOf(
  api: GiteaApi,
  { headCommit }: PullRequest,
): Promise<Check[]> {
  const checks: Check[] = [];
  // The combined state covers only the page, and an administrator can lower its size.
  for (let page = 1; ; page++) {
    const { statuses } = await api.call<{ statuses: GiteaStatus[] | null }>(
      'GET',
      `/commits/${headCommit}/status?limit=50&page=${page}`,
    );
    if (!statuses?.length) {
      return checks;
    }
    checks.push(
      ...statuses.map(({ context, status, target_url: url }) => ({
        name: context,
        url,
        state: STATES[status] ?? 'passed',
      })),
    );
  }
}

/**
 * Gitea calls a pull request unmergeable also when it is a draft, and while it checks it,
 * as after every push to the base. So that counts as a conflict only if the lines show one.
 */
export class Mergeability {
  private readonly conflicts = new LRUCache<string, boolean>({ max: 500 });

  constructor(
    private readonly api: GiteaApi,
    private readonly repository: GitRepository,
  ) {}

  async of({
    number,
    headCommit,
  }: PullRequest): Promise<PullRequestHealth['merge']> {
    const { mergeable, draft, head, base } = await this.api.call<GiteaPull>(
      'GET',
      `/pulls/${number}`,
    );
    if (draft || head.sha !== headCommit) {
      return 'unknown';
    }
    if (mergeable) {
      return 'clean';
    }
    const key = `${base.sha} ${head.sha}`;
    const conflict =
      this.conflicts.get(key) ?? (await this.conflict(base.sha, head.sha));
    this.conflicts.set(key, conflict);
    return conflict ? 'conflict' : 'unknown';
  }

  private async conflict(base: string, head: string): Promise<boolean> {
    const sides = await Promise.all([
      commitsBetween(this.api, base, head),
      commitsBetween(this.api, head, base),
    ]);
    const paths = intersection(...sides.map(pathsIn));
    const ancestor =
      paths.length > 0 && (await mergeBaseOf(this.api, ...sides));
    if (!ancestor) {
      return false;
    }
    const versions = await Promise.all(
      [ancestor, head, base].map(commit =>
        this.repository.fetchFiles(commit, paths, 'empty'),
      ),
    );
    return paths.some(path => {
      const [original, ours, theirs] = versions.map(files => {
        const file = files.get(path);
        // One that is too large to read counts as a single line.
        return (
          file && (Buffer.from(file.bytes).toString('latin1') || file.blob)
        );
      });
      return editsConflict(original, ours, theirs);
    });
  }
}
