import {
  type CreateRequest,
  type Draft,
  type PlanResponse,
  type RequestResponse,
  draftRequest,
  hasErrors,
  planCreate,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import type { Caller } from '../../auth/Caller';
import { closeIfConflicting } from '../../pullRequests/closeIfConflicting';
import { replacedNote } from '../../pullRequests/closeToReplace';
import { closeTwins } from '../../pullRequests/closeTwins';
import { hostWarning } from '../../pullRequests/Outcome';
import type { Scope } from '../../registry/Scope';
import type { Services } from '../../status/Services';
import {
  type WorldReport,
  checkWorld,
  suggestionsFor,
} from '../checks/checkWorld';
import { ClaimCheck } from '../checks/ClaimCheck';
import { checkFolder } from '../edits/checkFolder';
import { refusal } from '../refusal';
import { untilSettled } from '../untilSettled';
import { type CheckedPlan, carryOut } from './carryOut';

/** Plans requests against the fleet and the world, and carries the plans out in Git. */
export class RequestService {
  private readonly turns = new Map<string, Promise<unknown>>();

  constructor(
    private readonly services: Services<
      'registry' | 'fleet' | 'claims' | 'entities'
    >,
  ) {}

  /** Takes Git from the index as it is, so that a form can ask on every keystroke. */
  async plan(request: CreateRequest, caller: Caller): Promise<PlanResponse> {
    const scope = this.services.registry.scope(request, caller);
    const { target, profile } = scope;
    if (target.repository.state !== 'current') {
      await target.repository.refresh();
    }
    const draft = this.draft(request, scope);
    // A check and a picker can ask for the same list.
    const looking = { ...target, sources: target.sources.readingOnce() };
    const [world, suggestions] = await Promise.all([
      checkWorld(draft, profile, looking),
      suggestionsFor(draft, profile, looking),
    ]);
    const report = await new ClaimCheck(this.services.claims, caller).check(
      draft,
      world,
    );
    const plan = this.decide(draft, report, scope);
    const { ref, manifest, file, findings, description, action, proposal } =
      plan;
    return {
      ref,
      manifest,
      file,
      findings,
      description,
      action,
      suggestions,
      entityRef: this.services.entities.refOf(ref),
      pullRequest: proposal && { number: proposal.number, url: proposal.url },
    };
  }

  async submit(
    request: CreateRequest,
    caller: Caller,
  ): Promise<RequestResponse> {
    const scope = this.services.registry.scope(request, caller);
    const { target, profile } = scope;
    const first = await this.soundDraft(request, scope);
    const { ref } = first;

    const notes: string[] = [];

    const attempt = async (
      claims: ClaimCheck,
    ): Promise<RequestResponse | undefined> => {
      const [world] = await Promise.all([
        checkWorld(first, profile, target),
        this.refreshRepositories(ref.target),
        this.services.entities.lookUp([ref]),
      ]);
      // Left behind by a run that died after opening its pull request.
      await closeTwins(ref, scope, this.services.fleet);
      const report = await claims.check(first, world);
      // Whether it repeats what is in Git must be judged on the Git that the plan sees.
      const plan = this.decide(this.draft(request, scope), report, scope);
      const open = plan.proposal;
      // Only if its successor would pass the checks.
      if (
        open?.requester === caller.name &&
        !hasErrors(report.findings) &&
        !hasErrors(this.draft(request, scope, 'anew').findings) &&
        (await closeIfConflicting(open, target))
      ) {
        notes.push(replacedNote(open));
        return undefined;
      }
      const outcome = await carryOut(plan, scope, this.services.fleet);
      if (!outcome) {
        return undefined;
      }
      const { result, url, problems } = outcome;
      const entityRef = this.services.entities.refOf(ref);
      return {
        result,
        pullRequests: url ? [{ url, entityRefs: [entityRef] }] : [],
        entityRef,
        ref,
        findings: [
          ...plan.findings,
          ...[...notes, ...problems].map(hostWarning),
        ],
      };
    };
    return this.inTurn(ref.name, () =>
      untilSettled(() =>
        ClaimCheck.holding(this.services.claims, caller, attempt),
      ),
    );
  }

  private async soundDraft(
    request: CreateRequest,
    scope: Scope,
  ): Promise<Draft> {
    let draft = this.draft(request, scope);
    const { repository } = scope.target;
    // Just after a start, a rerun cannot be told from a new request.
    if (hasErrors(draft.findings) && repository.state !== 'current') {
      await repository.refresh().catch(() => undefined);
      draft = this.draft(request, scope);
    }
    if (hasErrors(draft.findings)) {
      throw refusal(draft.findings);
    }
    return draft;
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

  private decide(
    draft: Draft,
    report: WorldReport,
    { target, profile, caller }: Scope,
  ): CheckedPlan {
    const plan = planCreate(draft, {
      profile,
      fleet: this.services.fleet,
      requester: caller.name,
      worldFindings: [
        ...report.findings,
        ...checkFolder(draft, target.repository),
      ],
    });
    return { ...plan, passed: report.passed };
  }

  /** Another target's outage stops nothing: its last known names still count. */
  private async refreshRepositories(own: string): Promise<void> {
    await Promise.all(
      this.services.registry.targets.map(({ config, repository }) =>
        config.id === own
          ? repository.refresh()
          : repository.refresh().catch(() => undefined),
      ),
    );
  }

  /** Requests for one name take turns, which spares most of them a race in Git. */
  private async inTurn<T>(name: string, work: () => Promise<T>): Promise<T> {
    const turn = (this.turns.get(name) ?? Promise.resolve()).then(work, work);
    this.turns.set(name, turn);
    try {
      return await turn;
    } finally {
      if (this.turns.get(name) === turn) {
        this.turns.delete(name);
      }
    }
  }
}
