import { errorAt, warningAt } from '../../findings/findings';
import type { LiveResource, Manifest } from '../../manifest/types';
import type {
  DecommissionMode,
  Preparation,
} from '../../profile/hooks/Decommissioning';
import type { Profile } from '../../profile/Profile';
import { conditionOf } from '../../status/healthOf';
import { effectivePatch } from '../change/effectivePatch';
import { decommissionBranchPrefix } from './branches';
import { currentStep } from './describeProgress';
import type { DecommissionState, DecommissionStep, PlannedMode } from './types';

type Progress = Pick<DecommissionStep, 'state' | 'note'>;

/** Why its controller may still act on an earlier spec, if it may. */
function unsettled(live: LiveResource): string | undefined {
  const { generation = 1 } = live.metadata;
  const synced = conditionOf(live, 'Synced');
  if (generation === 1) {
    return undefined;
  }
  if (synced?.status === 'False') {
    return `The cluster has it, but cannot apply it: ${synced.message ?? synced.reason}`;
  }
  return synced && (synced.observedGeneration ?? generation) >= generation
    ? undefined
    : 'The cluster has it, and is applying it.';
}

function preparationProgress(
  { patch, lagging, heldBy }: Preparation,
  merged: Manifest,
  live: LiveResource | undefined,
  { schema }: Profile,
): Progress {
  const lacks = (manifest: Manifest): boolean =>
    effectivePatch(manifest, patch, schema).changes.length > 0;
  if (lacks(merged)) {
    return { state: 'due' };
  }
  const why = live?.status?.message;
  if (live && lacks(live)) {
    return {
      state: 'syncing',
      note: 'It is merged, and waits for the GitOps tool.',
    };
  }
  const note = lagging
    ? `It is merged, and has not taken effect yet.${why ? ` ${why}` : ''}`
    : heldBy;
  return note ? { state: 'syncing', note } : { state: 'done' };
}

function removalProgress(
  { merged, live }: DecommissionState,
  { unfinished }: DecommissionMode,
): Progress {
  if (merged) {
    return { state: 'due' };
  }
  if (live) {
    const note = live.metadata.deletionTimestamp
      ? 'It is being deleted.'
      : 'It has no file in Git, and waits for the GitOps tool to prune it. If that takes long, pruning may be switched off, or it was never in this repository.';
    return { state: 'syncing', note };
  }
  return unfinished
    ? { state: 'syncing', note: unfinished }
    : { state: 'done' };
}

/** How far one mode has come, and what stands in its way. */
export function planMode(
  mode: DecommissionMode,
  resource: DecommissionState,
  profile: Profile,
): PlannedMode {
  const { ref, merged, live, pullRequests } = resource;
  const prefix = decommissionBranchPrefix(ref, profile);
  const reached: DecommissionStep[] = [
    ...(merged ? mode.preparations : []).map(preparation => ({
      id: preparation.id,
      title: preparation.title,
      ...preparationProgress(preparation, merged!, live, profile),
    })),
    {
      id: 'remove-file',
      title: 'Remove its manifest',
      ...removalProgress(resource, mode),
    },
  ];
  // While the controller lags, the previous step counts as syncing, so that the next is not due yet.
  const last = reached[reached.findIndex(({ state }) => state !== 'done') - 1];
  const note =
    live && last && currentStep(reached)?.state === 'due' && unsettled(live);
  if (note) {
    Object.assign(last, { state: 'syncing', note });
  }
  const current = currentStep(reached);
  const isFor = (
    { id }: DecommissionStep,
    { branch }: { branch: string },
  ): boolean => branch.replace(/\.\d+$/, '') === `${prefix}${mode.id}/${id}`;
  const own =
    current?.state === 'due'
      ? pullRequests.find(pull => isFor(current, pull))
      : undefined;
  const steps = reached.map((step): DecommissionStep => {
    if (step === current) {
      return own
        ? {
            ...step,
            state: 'proposed',
            pullRequest: { number: own.number, url: own.url },
          }
        : step;
    }
    return {
      id: step.id,
      title: step.title,
      state: step.state === 'done' ? 'done' : 'later',
    };
  });

  const isHeld = mode.preparations.some(
    ({ heldBy }) => heldBy && heldBy === current?.note,
  );
  // For a moment, a pull request can be seen as open although it is merged.
  const inGit = reached.filter(({ state }) => state !== 'due');
  const others = (merged ? pullRequests : [])
    .filter(pull => pull !== own && !inGit.some(step => isFor(step, pull)))
    .map(({ branch, url }) => {
      // An outage can hold a step that was done, and must not cost the next one its pull request.
      if (isHeld && branch.startsWith(`${prefix}${mode.id}/`)) {
        const message = `Do not merge ${url} yet: an earlier step is held up.`;
        return warningAt('', 'out-of-order', message);
      }
      return branch.startsWith(prefix)
        ? errorAt(
            '',
            'out-of-order',
            `${url} decommissions it in another way, or takes a step that is not due.`,
            'Close it first.',
          )
        : warningAt(
            '',
            'open-change',
            `${url} changes it too, and may undo a step. Close it.`,
          );
    });
  const { id, title, effects, warnings } = mode;
  return {
    id,
    title,
    effects,
    steps,
    findings: [
      ...others,
      ...warnings.map(text => warningAt('', 'decommission', text)),
    ],
  };
}
