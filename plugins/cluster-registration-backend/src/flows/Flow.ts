import type { JsonObject } from '@backstage/types';
import type {
  Finding,
  PullRequestLink,
  RequestResponse,
  ResourceRef,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import type { Caller } from '../auth/Caller';
import type { PullRequestProposal } from '../pullRequests/PullRequestProposal';
import type { ClaimCheck } from './checks/ClaimCheck';
import type { AwaitedPullRequest, MergeBlockers } from './readMergeBlockers';

export type Planned<Plan> = {
  plan: Plan;
  /** An error among them refuses the request. */
  findings: Finding[];
  proposals: PullRequestProposal[];
  /** The pull requests that are open already, and that the response tells of. */
  awaited?: AwaitedPullRequest[];
};

/** What came of the proposals, those of earlier plans included. */
export type FlowOutcome = {
  result: RequestResponse['result'];
  /** The one that a proposal about this resource ended in. */
  pullRequestOf(ref: ResourceRef): PullRequestLink | undefined;
  warnings: Finding[];
  blockers: MergeBlockers;
};

export type FlowResponse = Pick<RequestResponse, 'result' | 'pullRequests'>;

/** A kind of request that ends in pull requests. `runFlow` carries it out. */
export interface Flow<Request, Plan, Response extends FlowResponse> {
  /** Names its audit event, and its metrics. */
  readonly id: string;
  /** What its audit event records. */
  describe(request: Request): JsonObject;
  /** Requests with one key take turns, which spares most of them a race in Git. */
  queueKey?(request: Request): string | undefined;
  /** Reads Git afresh, and writes nothing. Other requests count what `claims` accepts as taken, until this one is carried out. */
  plan(
    request: Request,
    caller: Caller,
    claims: ClaimCheck,
  ): Promise<Planned<Plan>>;
  respond(plan: Plan, outcome: FlowOutcome): Response;
}
