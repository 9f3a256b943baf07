import type { AuditorService } from '@backstage/backend-plugin-api';
import type { MetricsService } from '@backstage/backend-plugin-api/alpha';
import { ConflictError } from '@backstage/errors';
import {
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

/** Adds to `results`, and says whether Git still was as the plan saw it. */
async function carryOut(
  { findings, proposals }: Planned<unknown>,
  results: FlowOutcome['results'],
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
    const { pullRequest: pull, ...ensured } = await ensurePullRequest(proposal);
    // A response shows no more of a pull request than its link.
    const pullRequest = pull && { number: pull.number, url: pull.url };
    results.push({ ...ensured, pullRequest, refs: proposal.refs });
    if (ensured.result === 'outdated') {
      return false;
    }
  }
  return true;
}

async function outcomeOf(
  { awaited = [] }: Planned<unknown>,
  results: FlowOutcome['results'],
): Promise<FlowOutcome> {
  const written = (['created', 'updated'] as const).find(each =>
    results.some(({ result }) => result === each),
  );
  return {
    result: written ?? 'unchanged',
    results,
    warnings: results
      .flatMap(({ warnings }) => warnings)
      .map(message => warningAt('', 'git-host', message)),
    blockers: await readMergeBlockers(awaited),
  };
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
    const results: FlowOutcome['results'] = [];
    for (let count = 0; count < MAX_PLANS; count++) {
      const done = await ClaimCheck.holding(
        services.claims,
        caller,
        async claims => {
          const planned = await flow.plan(request, caller, claims);
          return (await carryOut(planned, results)) && planned;
        },
      );
      if (done) {
        return flow.respond(done.plan, await outcomeOf(done, results));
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
