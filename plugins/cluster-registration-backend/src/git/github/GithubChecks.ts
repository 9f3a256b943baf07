import type { Check } from '@cluster-registration/backstage-plugin-cluster-registration-node/alpha';
import { sortBy, uniqBy } from 'lodash';
import { LRUCache } from 'lru-cache';
import { says } from '../http/HostError';
import { readUntilShort } from '../http/readPages';
import type { GithubApi } from './GithubApi';

type Run = {
  id: number;
  name?: string | null;
  html_url: string | null;
  conclusion: string | null;
  completed_at?: string | null;
};

const PAGE_SIZE = 100;
const ASK_AGAIN_MS = 60 * 60_000;
// An event cancels a run before its own has started, and ours come in a row: opened, labelled, reviewers.
const SUCCESSOR_WAIT_MS = 5 * 60_000;

const STATES: Record<string, Check['state']> = {
  pending: 'running',
  success: 'passed',
  neutral: 'passed',
  skipped: 'passed',
};

const UNSEEN: Check = {
  name: 'checks that the token may not read',
  state: 'unknown',
};

function toCheck({
  name,
  html_url: url,
  conclusion,
  completed_at: at,
}: Run): Check {
  const awaitsSuccessor =
    conclusion === 'cancelled' &&
    Date.now() - Date.parse(at ?? '') < SUCCESSOR_WAIT_MS;
  return {
    name: name ?? 'workflow',
    url,
    state: awaitsSuccessor
      ? 'running'
      : (STATES[conclusion ?? 'pending'] ?? 'failed'),
  };
}

/** GitHub's own filter keeps the latest run within each suite, and every event makes a suite. */
function latest<T extends Run>(runs: T[], keyOf: (run: T) => unknown): T[] {
  return uniqBy(
    sortBy(runs, ({ id }) => -id),
    keyOf,
  );
}

/** Reads a commit's check runs and its statuses, each of which takes a permission of its own. */
export class GithubChecks {
  private readonly denied = new LRUCache<string, true>({
    max: 3,
    ttl: ASK_AGAIN_MS,
  });

  constructor(private readonly api: GithubApi) {}

  async of(commit: string): Promise<Check[]> {
    const [runs, statuses] = await Promise.all([
      this.ifAllowed('checks', () => this.checkRuns(commit)),
      this.ifAllowed('statuses', () => this.statuses(commit)),
    ]);
    // No fine-grained token can read check runs, but it can read those that Actions makes.
    const jobs =
      runs ??
      (await this.ifAllowed('actions', () => this.workflowRuns(commit)));
    return [
      ...(jobs ?? []),
      ...(statuses ?? []),
      ...(runs && statuses ? [] : [UNSEEN]),
    ];
  }

  private async ifAllowed(
    permission: string,
    read: () => Promise<Check[]>,
  ): Promise<Check[] | undefined> {
    try {
      return this.denied.has(permission) ? undefined : await read();
    } catch (error) {
      if (!says(error, 403, /resource not accessible/i)) {
        throw error;
      }
      this.denied.set(permission, true);
      return undefined;
    }
  }

  private async checkRuns(ref: string): Promise<Check[]> {
    const { octokit, at } = this.api;
    const runs = await readUntilShort(
      PAGE_SIZE,
      async page =>
        (
          await octokit.rest.checks.listForRef({
            ...at,
            ref,
            per_page: PAGE_SIZE,
            page,
          })
        ).data.check_runs,
    );
    return latest(runs, ({ app, name }) => `${app?.id} ${name}`).map(toCheck);
  }

  private async statuses(ref: string): Promise<Check[]> {
    const { octokit, at } = this.api;
    const statuses = await readUntilShort(
      PAGE_SIZE,
      async page =>
        (
          await octokit.rest.repos.getCombinedStatusForRef({
            ...at,
            ref,
            per_page: PAGE_SIZE,
            page,
          })
        ).data.statuses,
    );
    return statuses.map(({ context, target_url: url, state }) => ({
      name: context,
      url,
      state: STATES[state] ?? 'failed',
    }));
  }

  /** Rules name jobs, so a workflow that failed gives its jobs. */
  private async workflowRuns(commit: string): Promise<Check[]> {
    const { octokit, at } = this.api;
    const { actions } = octokit.rest;
    const query = { ...at, per_page: PAGE_SIZE };
    const { data } = await actions.listWorkflowRunsForRepo({
      ...query,
      head_sha: commit,
    });
    const checks = latest(data.workflow_runs, run => run.workflow_id).map(
      async run => {
        const whole = toCheck({ ...run, completed_at: run.updated_at });
        const jobs =
          whole.state === 'failed'
            ? (
                await actions.listJobsForWorkflowRun({
                  ...query,
                  run_id: run.id,
                })
              ).data.jobs
            : [];
        return jobs.length ? jobs.map(toCheck) : [whole];
      },
    );
    return (await Promise.all(checks)).flat();
  }
}
