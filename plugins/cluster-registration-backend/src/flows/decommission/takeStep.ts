import { InputError } from '@backstage/errors';
import {
  type DecommissionPlan,
  type DecommissionRequest,
  type DecommissionResponse,
  PREVIEW_OUTDATED,
  type PlannedMode,
  type ResourceRef,
  currentStep,
  decommissionBranchPrefix,
  describeProgress,
  hasErrors,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import type { Caller } from '../../auth/Caller';
import { hostWarning } from '../../pullRequests/Outcome';
import { proposeEdits } from '../../pullRequests/proposeEdits';
import type { Services } from '../../status/Services';
import { refusal } from '../refusal';
import { untilSettled } from '../untilSettled';
import { modeDigest } from './modeDigest';
import { stepEdits } from './stepEdits';
import { stepText } from './stepText';
import { survey } from './survey';
import { withObstacles } from './withObstacles';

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

/** Opens the pull request of the step that is due. While none is, it only says how things stand. */
export async function takeStep(
  ref: ResourceRef,
  request: DecommissionRequest,
  caller: Caller,
  services: Services<'registry' | 'fleet' | 'claims' | 'entities'>,
): Promise<DecommissionResponse> {
  return untilSettled(async () => {
    const surveyed = await survey(ref, caller, services);
    const { target, profile, entry, plan } = surveyed;
    const mode = chooseMode(plan, request.mode);
    if (!request.dryRun && request.confirm !== ref.name) {
      throw new InputError(`confirm: Type the name, ${ref.name}, to go ahead.`);
    }
    if (hasErrors(mode.findings)) {
      throw refusal(mode.findings);
    }
    const entityRef = services.entities.refOf(ref);
    const respond = async (
      result: DecommissionResponse['result'],
      planned: PlannedMode,
    ): Promise<DecommissionResponse> => {
      const { id, steps, findings } =
        result === 'created' ? planned : await withObstacles(planned, target);
      const url = currentStep(steps)?.pullRequest?.url;
      const pullRequests = url ? [{ url, entityRefs: [entityRef] }] : [];
      return {
        result,
        pullRequests,
        entityRef,
        ref,
        findings,
        mode: id,
        steps,
        next: describeProgress(steps),
      };
    };

    const step = currentStep(mode.steps);
    if (!entry?.merged || !step || step.state === 'syncing') {
      return respond('unchanged', mode);
    }
    if (
      request.previewDigest !== undefined &&
      request.previewDigest !== modeDigest(mode)
    ) {
      throw refusal([PREVIEW_OUTDATED]);
    }
    const { files, findings } = await stepEdits(
      surveyed,
      entry.merged,
      { mode: mode.id, step: step.id },
      caller,
    );
    const checked = { ...mode, findings: [...mode.findings, ...findings] };
    if (request.dryRun) {
      return respond(step.pullRequest ? 'unchanged' : 'created', checked);
    }
    const outcome = await proposeEdits({
      target,
      caller,
      files,
      stem: `${decommissionBranchPrefix(ref, profile)}${mode.id}/${step.id}`,
      ...stepText({
        name: ref.name,
        noun: profile.noun,
        requester: caller.name,
        mode: checked,
        step,
      }),
    });
    return (
      outcome &&
      respond(outcome.result, {
        ...mode,
        steps: mode.steps.map(each =>
          each === step
            ? {
                ...each,
                state: 'proposed',
                pullRequest: { number: outcome.number, url: outcome.url },
              }
            : each,
        ),
        findings: [...checked.findings, ...outcome.problems.map(hostWarning)],
      })
    );
  });
}
