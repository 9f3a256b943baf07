import type { MetricsService } from '@backstage/backend-plugin-api/alpha';
import type { TargetConfig } from '../config/readTargets';
import type { CallObserver } from './http/CallObserver';
import { rateLimitHeader } from './http/limitedUntil';

// The first word after the repository is always ours, never a branch's or a file's.
const OPERATION =
  /\/(?:repos\/[^/]+|projects)\/[^/]+(?:\/(?:git|repository)(?=\/))?(?:\/([a-z_-]+))?/;

function operationOf(url: string): string {
  const { pathname } = new URL(url);
  const match = OPERATION.exec(pathname);
  if (match) {
    return match[1] ?? 'repository';
  }
  return pathname.match(/\/(graphql|users?)(?:\/|$)/)?.[1] ?? 'other';
}

/** Makes an observer for the calls to one target's Git host. */
export function measureGitCalls(
  metrics: MetricsService,
  { id, repository }: Pick<TargetConfig, 'id' | 'repository'>,
): CallObserver {
  const duration = metrics.createHistogram(
    'cluster_registration.git.call.duration',
    {
      description: 'How long a Git host took to begin its answer',
      unit: 's',
      advice: {
        explicitBucketBoundaries: [0.025, 0.1, 0.25, 0.5, 1, 2.5, 10, 30],
      },
    },
  );
  const remaining = metrics.createGauge(
    'cluster_registration.git.rate_limit.remaining',
    { description: 'What a Git host last said is left', unit: '{call}' },
  );
  const held = metrics.createCounter(
    'cluster_registration.git.rate_limit.held_calls',
    { description: 'Calls that a rate limit held back', unit: '{call}' },
  );
  const host = {
    // A wrong address is refused elsewhere, in words that do not repeat it.
    'server.address': URL.canParse(repository)
      ? new URL(repository).hostname
      : undefined,
    'cluster_registration.target': id,
  };
  return {
    attempted({ method, url, seconds, outcome, headers }) {
      duration.record(seconds, {
        ...host,
        'http.request.method': method,
        'cluster_registration.git.operation': operationOf(url),
        'cluster_registration.git.outcome': outcome,
      });
      const left = headers && rateLimitHeader(headers, 'remaining');
      if (left && /^\d+$/.test(left)) {
        remaining.record(Number(left), {
          ...host,
          // GitHub keeps separate budgets, such as core and graphql.
          'cluster_registration.git.rate_limit.resource':
            rateLimitHeader(headers, 'resource') ?? 'core',
        });
      }
    },
    held(outcome) {
      held.add(1, { ...host, 'cluster_registration.git.outcome': outcome });
    },
  };
}
