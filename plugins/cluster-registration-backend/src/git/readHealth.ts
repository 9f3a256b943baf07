import type { PullRequestHealth } from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import type {
  Check,
  GitPullRequests,
  PullRequest,
} from '@cluster-registration/backstage-plugin-cluster-registration-node/alpha';

const MAX_NAMED_CHECKS = 5;
const MAX_NAME_LENGTH = 200;
const UNKNOWN: PullRequestHealth = {
  merge: 'unknown',
  checks: 'unknown',
  failedChecks: [],
};

function worstOf(checks: Check[]): PullRequestHealth['checks'] {
  const worstFirst = ['failed', 'running', 'unknown', 'passed'] as const;
  return (
    worstFirst.find(state => checks.some(check => check.state === state)) ??
    'none'
  );
}

/** Whoever reports a check chooses its link. Gitea's own are relative. */
function webLink(url: Check['url'], pull: PullRequest): string | undefined {
  const link =
    url && URL.canParse(url, pull.url) ? new URL(url, pull.url).href : '';
  return /^https?:/.test(link) ? link : undefined;
}

/**
 * Never throws: the half that cannot be read stays as it was `before`, or is `unknown`.
 * Reading checks takes a permission of its own.
 */
export async function readHealth(
  pullRequests: GitPullRequests,
  pull: PullRequest,
  onError: (error: Error) => void,
  before: PullRequestHealth = UNKNOWN,
): Promise<PullRequestHealth> {
  const [merge, checks] = await Promise.all([
    pullRequests.mergeabilityOf(pull).catch(onError),
    pullRequests.checksOf(pull).catch(onError),
  ]);
  const health = { ...before, merge: merge || before.merge };
  if (!checks) {
    return health;
  }
  return {
    ...health,
    checks: worstOf(checks),
    failedChecks: checks
      .filter(({ state }) => state === 'failed')
      .sort((a, b) => a.name.localeCompare(b.name))
      .slice(0, MAX_NAMED_CHECKS)
      .map(({ name, url }) => ({
        name: name.slice(0, MAX_NAME_LENGTH),
        url: webLink(url, pull),
      })),
  };
}
