import { ConflictError } from '@backstage/errors';
import {
  type CreateRequest,
  type Plan,
  type PlanResponse,
  type RequestResponse,
  entityNameOf,
  entityRefOf,
  planCreate,
} from '@cluster-registration/backstage-plugin-cluster-registration-common';
import type { FleetIndex } from '../fleet/FleetIndex';
import type { PullRequest } from '../git/GitHost';
import { type Requester, viewOf } from '../service/requester';
import { type Proposing, proposeFile, rewriteFile } from './proposeFile';
import { pullRequestText } from './pullRequestText';
import { refusal } from './refusal';

type Outcome = { result: RequestResponse['result']; url?: string };

// Each attempt that fails means that another request made progress.
const MAX_ATTEMPTS = 5;

/** Plans requests against the fleet, and carries the plans out in Git. */
export class RequestService {
  private readonly turns = new Map<string, Promise<unknown>>();

  constructor(private readonly fleet: FleetIndex) {}

  /** Answers from the index as it is, so that a form can ask on every keystroke. */
  async plan(
    request: CreateRequest,
    requester: Requester,
  ): Promise<PlanResponse> {
    const { repository } = this.fleet.target(request.target);
    if (repository.state !== 'current') {
      await repository.refresh();
    }
    const plan = this.makePlan(request, requester);
    const { ref, manifest, file, findings, description, action } = plan;
    const proposal = 'proposal' in plan ? plan.proposal : undefined;
    return {
      ...{ ref, manifest, file, findings, description, action },
      entityRef: entityRefOf(ref, this.fleet.profile(ref.profile)),
      pullRequest: proposal && { number: proposal.number, url: proposal.url },
    };
  }

  submit(
    request: CreateRequest,
    requester: Requester,
  ): Promise<RequestResponse> {
    return this.inTurn(request.name, async () => {
      for (let attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
        await this.refreshRepositories(request);
        const plan = this.makePlan(request, requester);
        const outcome = await this.carryOut(plan, requester);
        if (outcome) {
          const { ref, findings } = plan;
          const entityRef = entityRefOf(ref, this.fleet.profile(ref.profile));
          const pullRequests = outcome.url
            ? [{ url: outcome.url, entityRefs: [entityRef] }]
            : [];
          return {
            result: outcome.result,
            pullRequests,
            entityRef,
            ref,
            findings,
          };
        }
      }
      throw new ConflictError(
        `The repository kept changing while ${JSON.stringify(request.name)} was being requested. Try again.`,
      );
    });
  }

  /** Another target's outage stops nothing: its last known names still count. */
  private async refreshRepositories(request: CreateRequest): Promise<void> {
    const own = this.fleet.target(request.target);
    await Promise.all(
      this.fleet.targets.map(target =>
        target === own
          ? target.repository.refresh()
          : target.repository.refresh().catch(() => undefined),
      ),
    );
  }

  private makePlan(request: CreateRequest, requester: Requester): Plan {
    const { config, cluster } = this.fleet.target(request.target);
    const profile = this.fleet.profile(request.profile);
    return planCreate(request, {
      profile,
      target: viewOf(config, requester),
      related: cluster.related(profile.id),
      fleet: this.fleet,
      requester: requester.name,
    });
  }

  /** Answers nothing when Git has moved on since the plan was made. */
  private async carryOut(
    plan: Plan,
    requester: Requester,
  ): Promise<Outcome | undefined> {
    if (plan.action === 'refuse') {
      throw refusal(plan.findings);
    }
    if (plan.action === 'none') {
      return { result: 'unchanged', url: plan.proposal?.url };
    }

    const { config, repository } = this.fleet.target(plan.ref.target);
    const profile = this.fleet.profile(plan.ref.profile);
    const proposing: Proposing = {
      host: repository.host,
      base: config.branch,
      file: plan.file,
      text: pullRequestText(plan, profile, requester.name),
      requester: requester.name,
    };

    if (plan.action === 'update') {
      const { branch, number, url, path } = plan.proposal;
      if (
        !(await rewriteFile(
          { ...proposing, file: { ...plan.file, path } },
          branch,
        ))
      ) {
        return undefined;
      }
      await repository.host.updatePullRequest(number, proposing.text.body);
      await repository.refresh().catch(() => undefined);
      return { result: 'updated', url };
    }

    const known = repository.openPullRequests();
    // Whoever competes for the name competes for the branch.
    const stem = `${profile.nameScopes[0] ?? profile.id}/${profile.nameScopes.length ? plan.ref.name : entityNameOf(plan.ref, profile)}`;
    const pull = await proposeFile(proposing, stem, ({ number }) =>
      known.has(number),
    );
    return pull && (await this.keepUnlessTwin(pull, plan))
      ? { result: 'created', url: pull.url }
      : undefined;
  }

  /** Of two pull requests for one resource the lower number wins, and we close ours. */
  private async keepUnlessTwin(
    pull: PullRequest,
    { ref }: Plan,
  ): Promise<boolean> {
    const { repository } = this.fleet.target(ref.target);
    // The pull request is open whether or not this works.
    await repository.refresh().catch(() => undefined);
    const twin = this.fleet
      .claimants(ref)
      .filter(entry => entry.ref.target === ref.target)
      .flatMap(entry => entry.proposals)
      .find(({ number }) => number < pull.number);
    if (!twin) {
      return true;
    }
    await repository.host.closePullRequest(pull.number);
    if (twin.branch !== pull.branch) {
      await repository.host.deleteBranch(pull.branch);
    }
    return false;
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
