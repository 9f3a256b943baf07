import { InputError } from '@backstage/errors';
import type { JsonObject } from '@backstage/types';
import {
  type DecommissionPlan,
  type DecommissionRequest,
  type DecommissionResponse,
  type DecommissionStep,
  PREVIEW_OUTDATED,
  type PlannedMode,
  type ResourceRef,
  currentStep,
  decommissionBranchPrefix,
  describeProgress,
  formatFinding,
  hasErrors,
  parseRef,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import type { Caller } from '../../auth/Caller';
import { digestOf } from '../../digestOf';
import { withoutPrefix } from '../../git/branchNames';
import type { Freshness } from '../../indexes/repository/RepositoryIndex';
import type { Target } from '../../registry/Target';
import type { Services } from '../../status/Services';
import type { Flow, FlowOutcome, Planned } from '../Flow';
import { matchesPreview } from '../previewDigest';
import {
  type AwaitedPullRequest,
  type MergeBlockers,
  readMergeBlockers,
} from '../readMergeBlockers';
import { refusal } from '../refusal';
import { readDecommission } from './readDecommission';
import { stepEdits } from './stepEdits';
import { stepText } from './stepText';

type StepPlan = {
  ref: ResourceRef;
  mode: PlannedMode;
  /** Set by a dry run that would have opened a pull request. */
  wouldOpen?: boolean;
};

function chooseMode(
  { modes, mode: derived }: DecommissionPlan,
  asked: string | undefined,
): PlannedMode {
  const mode = modes.find(({ id }) => id === (asked || derived));
  if (!mode) {
    const choices = modes
      .map(({ id, title }) => `${id} (${title.toLowerCase()})`)
      .join(' or ');
    throw new InputError(
      `mode: ${asked ? `There is no mode ${JSON.stringify(asked)}. ` : ''}Choose ${choices}.`,
    );
  }
  return mode;
}

/** Stands for a mode's effects and warnings, and for the step that the next pull request takes. */
function modeDigest({ id, effects, findings, steps }: PlannedMode): string {
  const next = steps.find(
    ({ state }) => state !== 'done' && state !== 'syncing',
  );
  return digestOf([id, next?.id, effects, findings]);
}

function awaitedIn(
  { steps }: PlannedMode,
  target: Target,
): AwaitedPullRequest[] {
  return steps.flatMap(({ pullRequest }) =>
    pullRequest ? { target, url: pullRequest.url } : [],
  );
}

function withBlockers(
  steps: DecommissionStep[],
  blockers: MergeBlockers,
): DecommissionStep[] {
  return steps.map(step => {
    const note = blockers
      .get(step.pullRequest?.url)
      ?.map(formatFinding)
      .join(' ');
    return note ? { ...step, note } : step;
  });
}

/** Opens the pull request of the step that is due. While none is, it only says how things stand. */
export class DecommissionFlow implements Flow<
  DecommissionRequest,
  StepPlan,
  DecommissionResponse
> {
  readonly id = 'decommission';

  constructor(
    private readonly services: Services<
      'registry' | 'fleet' | 'claims' | 'entities' | 'argoCd'
    >,
  ) {}

  describe({ resource, mode, dryRun }: DecommissionRequest): JsonObject {
    return { resource, mode, dryRun };
  }

  queueKey({ resource }: DecommissionRequest): string {
    return resource;
  }

  async preview(
    ref: ResourceRef,
    caller: Caller,
    freshness?: Freshness,
  ): Promise<DecommissionPlan> {
    const { plan, target } = await readDecommission(
      ref,
      caller,
      this.services,
      freshness,
    );
    const blockers = await readMergeBlockers(
      plan.modes.flatMap(each => awaitedIn(each, target)),
      freshness,
    );
    const modes = plan.modes.map(each => ({
      ...each,
      steps: withBlockers(each.steps, blockers),
      previewDigest: modeDigest(each),
    }));
    return { ref: plan.ref, noun: plan.noun, modes, mode: plan.mode };
  }

  async plan(
    request: DecommissionRequest,
    caller: Caller,
  ): Promise<Planned<StepPlan>> {
    const ref = parseRef(request.resource);
    const decommission = await readDecommission(ref, caller, this.services);
    const { target, profile, entry } = decommission;
    const mode = chooseMode(decommission.plan, request.mode);
    if (!request.dryRun && request.confirm !== ref.name) {
      throw new InputError(`confirm: Type the name, ${ref.name}, to go ahead.`);
    }
    const { findings } = mode;
    const awaited = awaitedIn(mode, target);
    const step = currentStep(mode.steps);
    if (
      hasErrors(findings) ||
      !entry?.merged ||
      !step ||
      step.state === 'syncing'
    ) {
      return { plan: { ref, mode }, findings, awaited, proposals: [] };
    }
    if (!matchesPreview([modeDigest(mode)], request.previewDigest)) {
      throw refusal([PREVIEW_OUTDATED]);
    }

    const edits = await stepEdits(decommission, entry.merged, mode.id, step.id);
    const checked = { ...mode, findings: [...findings, ...edits.findings] };
    const prefix = decommissionBranchPrefix(ref, profile);
    const proposal = {
      target,
      caller,
      refs: [ref],
      branchName: `${prefix}${mode.id}/${step.id}`,
      isOvertaken: (number: number) =>
        target.repository.pulls.all().some(pull => {
          const branch = withoutPrefix(target.config, pull.branch);
          return (
            pull.number < number &&
            !pull.fromFork &&
            branch.startsWith(prefix) &&
            !branch.startsWith(`${prefix}${mode.id}/`)
          );
        }),
      content: { ...stepText(decommission, checked, step), files: edits.files },
    };
    return {
      plan: {
        ref,
        mode: checked,
        wouldOpen: request.dryRun && !step.pullRequest,
      },
      findings: [],
      awaited,
      proposals: request.dryRun ? [] : [proposal],
    };
  }

  respond(
    { ref, mode, wouldOpen }: StepPlan,
    { result, pullRequestOf, warnings, blockers }: FlowOutcome,
  ): DecommissionResponse {
    const entityRef = this.services.entities.refOf(ref);
    const current = currentStep(mode.steps);
    const pullRequest = pullRequestOf(ref);
    const steps = withBlockers(
      mode.steps.map(step =>
        pullRequest && step === current
          ? { ...step, state: 'proposed', pullRequest }
          : step,
      ),
      blockers,
    );
    const url = currentStep(steps)?.pullRequest?.url;
    return {
      result: wouldOpen ? 'created' : result,
      pullRequests: url ? [{ url, entityRefs: [entityRef] }] : [],
      entityRef,
      ref,
      findings: [...mode.findings, ...warnings],
      mode: mode.id,
      steps,
      next: describeProgress(steps),
    };
  }
}
