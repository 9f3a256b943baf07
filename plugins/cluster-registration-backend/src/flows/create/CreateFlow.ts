import { ServiceUnavailableError } from '@backstage/errors';
import type { JsonObject } from '@backstage/types';
import {
  type CreateRequest,
  type Draft,
  type Plan,
  type PlanResponse,
  type RequestResponse,
  draftRequest,
  hasErrors,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { isEqual, noop, omit, pick } from 'lodash';
import type { Caller } from '../../auth/Caller';
import { creationBranchName } from '../../git/branchNames';
import type {
  NewResource,
  PullRequestContent,
} from '../../pullRequests/PullRequestProposal';
import type { Scope } from '../../registry/Registry';
import type { Target } from '../../registry/Target';
import type { Services } from '../../status/Services';
import { waitAtMost } from '../../waitAtMost';
import { ClaimCheck } from '../checks/ClaimCheck';
import { runChecks, suggestionsFor } from '../checks/runChecks';
import { folderEdits } from '../edits/folderEdits';
import type { Flow, FlowOutcome, Planned } from '../Flow';
import { withImpactOfCreation } from '../impact';
import { refusal } from '../refusal';
import { planNewResource } from './planNewResource';
import { pullRequestText } from './pullRequestText';

// Enough to learn that the host refuses us.
const FIRST_READ_MS = 250;

/** The first read of a large repository takes longer than someone at a form would wait. */
async function requireRead({ config, repository }: Target): Promise<void> {
  const read = repository.catchUp({ refresh: false });
  await (repository.state === 'unread'
    ? waitAtMost(FIRST_READ_MS, read)
    : read);
  if (repository.state === 'unread') {
    throw new ServiceUnavailableError(
      `The portal has just started, and is still reading ${config.repository}. Try again in a moment.`,
    );
  }
}

async function contentOf(
  plan: Plan,
  file: NewResource['file'],
  passed: string[],
  { target, profile, caller }: Scope,
): Promise<PullRequestContent | undefined> {
  if (plan.action === 'refuse' || plan.action === 'none') {
    return undefined;
  }
  const { files } =
    plan.action === 'create'
      ? await folderEdits([file], [], target.repository)
      : { files: [file] };
  return {
    ...pullRequestText({ ...plan, passed }, profile, caller.name),
    files,
  };
}

/** Asks for a new resource. */
export class CreateFlow implements Flow<CreateRequest, Plan, RequestResponse> {
  readonly id = 'create';

  constructor(
    private readonly services: Services<
      'registry' | 'fleet' | 'claims' | 'entities'
    >,
  ) {}

  describe(request: CreateRequest): JsonObject {
    return pick(request, 'name', 'namespace', 'owner', 'profile', 'target');
  }

  queueKey({ name }: CreateRequest): string {
    return name;
  }

  /** Takes Git from the index as it is, so that a form can ask on every keystroke. */
  async preview(request: CreateRequest, caller: Caller): Promise<PlanResponse> {
    const { registry, fleet, claims, entities } = this.services;
    const scope = registry.scope(request, caller);
    const { target, profile } = scope;
    await requireRead(target);
    const draft = this.draft(request, scope);
    // A check and a picker can ask for the same list.
    const memoized = { ...target, sources: target.sources.memoized() };
    const [checked, suggestions] = await Promise.all([
      runChecks(draft, profile, memoized),
      suggestionsFor(draft, profile, memoized),
    ]);
    const report = await new ClaimCheck(claims, caller).check(draft, checked);
    const plan = withImpactOfCreation(
      planNewResource(draft, report.findings, scope, fleet),
      target,
      profile,
    );
    const { ref, proposal } = plan;
    return {
      ...omit(plan, 'proposal'),
      suggestions,
      entityRef: entities.refOf(ref),
      pullRequest: proposal && { number: proposal.number, url: proposal.url },
    };
  }

  async plan(
    request: CreateRequest,
    caller: Caller,
    claims: ClaimCheck,
  ): Promise<Planned<Plan>> {
    const { registry, fleet, entities } = this.services;
    const scope = registry.scope(request, caller);
    const { target, profile } = scope;
    let first = this.draft(request, scope);
    // Just after a start, a rerun cannot be told from a new request.
    if (hasErrors(first.findings) && target.repository.state !== 'current') {
      await target.repository.refresh().catch(noop);
      first = this.draft(request, scope);
    }
    if (hasErrors(first.findings)) {
      throw refusal(first.findings);
    }
    const { ref } = first;
    const claimants = fleet.claimants(ref);
    const [checked] = await Promise.all([
      runChecks(first, profile, target),
      entities.lookUp([ref]),
      // Another target's outage stops nothing: its last known names still count.
      ...registry.targets.map(each =>
        each === target
          ? each.repository.refresh()
          : each.repository.refresh().catch(noop),
      ),
    ]);
    const report = await claims.check(first, checked);
    // A draft depends on whether it repeats what is in Git, which the refresh may have changed.
    const draft = isEqual(claimants, fleet.claimants(ref))
      ? first
      : this.draft(request, scope);
    const plan = withImpactOfCreation(
      planNewResource(draft, report.findings, scope, fleet),
      target,
      profile,
    );

    const open = plan.proposal;
    const file = { ...plan.file, path: open?.path ?? plan.file.path };
    const newResource: NewResource = {
      file,
      open,
      isMoved: plan.action === 'update' && plan.file.path !== file.path,
      known: new Set(target.repository.pulls.all().map(({ number }) => number)),
      claimants: () =>
        fleet.claimants(ref).filter(entry => entry.ref.target === ref.target),
      isReplaceable: () =>
        !hasErrors(report.findings) &&
        !hasErrors(this.draft(request, scope, 'anew').findings),
    };
    const proposal = {
      target,
      caller,
      refs: [ref],
      branchName: creationBranchName(ref, profile),
      content: await contentOf(plan, file, report.passed, scope),
      newResource,
    };
    return { plan, findings: plan.findings, proposals: [proposal] };
  }

  respond(
    { ref, findings, impact }: Plan,
    { result, pullRequestOf, warnings }: FlowOutcome,
  ): RequestResponse {
    const entityRef = this.services.entities.refOf(ref);
    const url = pullRequestOf(ref)?.url;
    return {
      result,
      pullRequests: url ? [{ url, entityRefs: [entityRef] }] : [],
      entityRef,
      ref,
      findings: [...findings, ...warnings],
      // Without a pull request, it is merged already.
      impact: url ? impact : undefined,
    };
  }

  private draft(
    request: CreateRequest,
    { target: { config, cluster }, profile, caller }: Scope,
    anew?: 'anew',
  ): Draft {
    return draftRequest(request, {
      profile,
      target: caller.viewOf(config),
      related: cluster.related(profile.id),
      fleet: anew ? undefined : this.services.fleet,
    });
  }
}
