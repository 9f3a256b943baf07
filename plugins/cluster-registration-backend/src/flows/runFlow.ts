import type { AuditorService } from '@backstage/backend-plugin-api';
import type { MetricsService } from '@backstage/backend-plugin-api/alpha';
import { ConflictError } from '@backstage/errors';
import {
  type PullRequestLink,
  formatResourceRef,
  hasErrors,
  warningAt,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import type { Caller } from '../auth/Caller';
import { ensurePullRequest } from '../pullRequests/ensurePullRequest';
import type { Services } from '../status/Services';
import { ClaimCheck } from './checks/ClaimCheck';
import { createAudit } from './createAudit';
import type { Flow, FlowOutcome, FlowResponse, Planned } from './Flow';
import { readMergeBlockers } from './readMergeBlockers';
import { refusal } from './refusal';

export type RunFlow = <Request, Plan, Response extends FlowResponse>(
  flow: Flow<Request, Plan, Response>,
  request: Request,
  caller: Caller,
) => Promise<Response>;

// Each plan that is outdated means that another request made progress.
const MAX_PLANS = 6;

/** What has come of a request so far. It outlasts a plan. */
type Progress = Pick<FlowOutcome, 'result' | 'warnings'> & {
  /** By resource. */
  links: Map<string, PullRequestLink>;
};

/** Says whether Git still was as the plan saw it. */
async function carryOut(
  { findings, proposals }: Planned<unknown>,
  progress: Progress,
): Promise<boolean> {
  if (hasErrors(findings)) {
    // A request that lost its name is refused, but its pull request still has to be closed.
    for (const proposal of proposals.filter(
      each => each.newResource && !each.content,
    )) {
      await ensurePullRequest(proposal);
    }
    throw refusal(findings);
  }
  for (const proposal of proposals) {
    const { result, pullRequest, warnings } = await ensurePullRequest(proposal);
    progress.warnings.push(
      ...warnings.map(each => warningAt('', 'git-host', each)),
    );
    if (result === 'outdated') {
      return false;
    }
    if (result !== 'unchanged') {
      progress.result = result;
    }
    if (pullRequest) {
      // A response shows no more of a pull request than its link.
      const link = { number: pullRequest.number, url: pullRequest.url };
      proposal.refs.forEach(ref =>
        progress.links.set(formatResourceRef(ref), link),
      );
    }
  }
  return true;
}

/** Makes a backend's `runFlow`, which routes and actions share. */
export function createRunFlow(
  auditor: AuditorService,
  services: Services<'claims'> & { metrics: MetricsService },
): RunFlow {
  const audit = createAudit(auditor, services.metrics);
  const queues = new Map<string, Promise<unknown>>();

  async function inTurn<T>(
    key: string | undefined,
    work: () => Promise<T>,
  ): Promise<T> {
    if (key === undefined) {
      return work();
    }
    const turn = (queues.get(key) ?? Promise.resolve()).then(work, work);
    queues.set(key, turn);
    try {
      return await turn;
    } finally {
      if (queues.get(key) === turn) {
        queues.delete(key);
      }
    }
  }

  const planUntilCarriedOut: RunFlow = async (flow, request, caller) => {
    const progress: Progress = {
      result: 'unchanged',
      warnings: [],
      links: new Map(),
    };
    for (let count = 0; count < MAX_PLANS; count++) {
      const done = await ClaimCheck.holding(
        services.claims,
        caller,
        async claims => {
          const planned = await flow.plan(request, caller, claims);
          return (await carryOut(planned, progress)) && planned;
        },
      );
      if (done) {
        const { links, ...outcome } = progress;
        return flow.respond(done.plan, {
          ...outcome,
          pullRequestOf: ref => links.get(formatResourceRef(ref)),
          blockers: await readMergeBlockers(done.awaited ?? []),
        });
      }
    }
    throw new ConflictError(
      'The repository kept changing while the request was being carried out. Try again.',
    );
  };

  return function runFlow(flow, request, caller) {
    // The actor of a task that a service started is the scaffolder, so the requester stands here too.
    const meta = { requester: caller.name, ...flow.describe(request) };
    return audit(flow.id, meta, () =>
      inTurn(flow.queueKey?.(request), () =>
        planUntilCarriedOut(flow, request, caller),
      ),
    );
  };
}
