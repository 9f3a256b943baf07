import type { PullRequestHealth } from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { intersection } from 'lodash';
import { LRUCache } from 'lru-cache';
import type { Check, PullRequest } from '../GitHost';
import { pathsChangedSince } from './compare';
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
 * Gitea calls a pull request unmergeable also while it checks it, and when it is
 * a draft. So that counts as a conflict only if both sides changed the same file.
 */
export class Mergeability {
  private readonly overlaps = new LRUCache<string, boolean>({ max: 500 });

  constructor(private readonly api: GiteaApi) {}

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
    return (await this.overlap(base.sha, head.sha)) ? 'conflict' : 'unknown';
  }

  private async overlap(base: string, head: string): Promise<boolean> {
    const key = `${base} ${head}`;
    let overlap = this.overlaps.get(key);
    if (overlap === undefined) {
      const [ours, theirs] = await Promise.all([
        pathsChangedSince(this.api, base, head),
        pathsChangedSince(this.api, head, base),
      ]);
      overlap = intersection(ours, theirs).length > 0;
      this.overlaps.set(key, overlap);
    }
    return overlap;
  }
}
