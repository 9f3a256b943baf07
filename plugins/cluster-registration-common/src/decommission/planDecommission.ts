import type { JsonValue } from '@backstage/types';
import { effectivePatch } from '../change/effectivePatch';
import type { Finding } from '../findings/Finding';
import { errorAt } from '../findings/findings';
import type { ResourceRef } from '../fleet/ResourceRef';
import type { PullRequestLink } from '../fleet/types';
import { apiVersionOf } from '../manifest/resourceType';
import type { LiveResource, Manifest } from '../manifest/types';
import { decommissionNotes } from '../profile/declared/decommissionNotes';
import type { Profile, ProfileContext } from '../profile/Profile';
import { hasRightShape } from '../profile/validateManifest';
import { applyDefaults } from '../schema/applyDefaults';
import { checkStructure } from '../schema/checkStructure';
import type { Read } from '../world/types';
import { decommissionBranchPrefix } from './branches';
import { currentStep } from './describeProgress';
import type {
  DecommissionMode,
  DecommissionPlan,
  DecommissionStep,
  PlannedMode,
  Preparation,
} from './types';

/**
 * What Git and the cluster say of a resource. Each absence is a known one.
 *
 * @public
 */
export type DecommissionSituation = ProfileContext & {
  ref: ResourceRef;
  merged?: Manifest;
  live?: LiveResource;
  /** The open ones that decommission it or change its file. */
  pullRequests: (PullRequestLink & { branch: string })[];
};

/** @public */
export const REMOVAL_STEP = 'remove-file';

type Progress = Pick<DecommissionStep, 'state' | 'note'>;

function resourceOf(
  { ref, merged, live }: DecommissionSituation,
  profile: Profile,
): LiveResource {
  const { schema, type } = profile;
  // People can commit anything, and removing such a file has to work.
  const usable =
    merged &&
    hasRightShape(checkStructure(applyDefaults(merged, schema), schema));
  const metadata = { name: ref.name, namespace: ref.namespace };
  const { spec = {} } = (usable ? merged : live) ?? {};
  const resource = {
    apiVersion: apiVersionOf(type),
    kind: type.kind,
    metadata,
    spec,
  };
  return {
    ...applyDefaults(resource, schema),
    ...(live && { status: live.status ?? {} }),
  };
}

/**
 * What the backend has to read before it can plan.
 *
 * @public
 */
export function decommissionReads(
  situation: DecommissionSituation,
  profile: Profile,
): Read[] {
  return (
    profile.decommissioning?.reads?.(
      resourceOf(situation, profile),
      situation,
    ) ?? []
  );
}

function plainDeletion({ noun }: Profile): DecommissionMode {
  const text = `Its file is removed from Git. The GitOps tool then deletes the ${noun} from the management cluster, and its controller usually deletes what it made.`;
  return {
    id: 'delete',
    title: 'Delete it',
    effects: [{ subject: 'The resource', text }],
    warnings: [],
    preparations: [],
  };
}

/** Why its controller may still act on an earlier spec, if it may. */
function unsettled({
  metadata: { generation = 1 },
  status,
}: LiveResource): string | undefined {
  const synced = status?.conditions?.find(({ type }) => type === 'Synced');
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
  { patch, lagging }: Preparation,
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
  const note =
    (live &&
      (lacks(live)
        ? 'It is merged, and waits for the GitOps tool.'
        : unsettled(live))) ??
    (lagging
      ? `It is merged, and has not taken effect yet.${why ? ` ${why}` : ''}`
      : undefined);
  return note ? { state: 'syncing', note } : { state: 'done' };
}

function removalProgress(
  { merged, live }: DecommissionSituation,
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

function planMode(
  mode: DecommissionMode,
  situation: DecommissionSituation,
  profile: Profile,
): PlannedMode {
  const { ref, merged, live, pullRequests } = situation;
  const prefix = decommissionBranchPrefix(ref, profile);
  const reached: DecommissionStep[] = [
    ...(merged ? mode.preparations : []).map(preparation => ({
      id: preparation.id,
      title: preparation.title,
      ...preparationProgress(preparation, merged!, live, profile),
    })),
    {
      id: REMOVAL_STEP,
      title: 'Remove the file',
      ...removalProgress(situation, mode),
    },
  ];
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

  const warning = (code: string, message: string): Finding => ({
    severity: 'warning',
    code,
    path: '',
    message,
  });
  // For a moment, a pull request can be seen as open although it is merged.
  const inGit = reached.filter(({ state }) => state !== 'due');
  const others = (merged ? pullRequests : [])
    .filter(pull => pull !== own && !inGit.some(step => isFor(step, pull)))
    .map(({ branch, url }) =>
      branch.startsWith(prefix)
        ? errorAt(
            '',
            'out-of-order',
            `${url} decommissions it in another way, or takes a step that is not due.`,
            'Close it first.',
          )
        : warning(
            'open-change',
            `${url} changes it too, and may undo a step. Close it.`,
          ),
    );
  const { id, title, effects, warnings } = mode;
  return {
    id,
    title,
    effects,
    steps,
    findings: [
      ...others,
      ...warnings.map(text => warning('decommission', text)),
    ],
  };
}

/**
 * Derives from Git and the cluster how far each mode has come, so that anyone can go on with it.
 *
 * @param bodies - of {@link decommissionReads}
 * @public
 */
export function planDecommission(
  situation: DecommissionSituation,
  profile: Profile,
  bodies: (JsonValue | undefined)[],
): DecommissionPlan & { preparations: Record<string, Preparation[]> } {
  const { ref, related, pullRequests, merged, live } = situation;
  const resource = resourceOf(situation, profile);
  const notes = merged || live ? decommissionNotes(resource, profile) : [];
  const modes = (
    profile.decommissioning?.modes(resource, { related, bodies }) ?? [
      plainDeletion(profile),
    ]
  ).map(mode => ({
    ...mode,
    effects: [
      ...mode.effects,
      ...notes.map(text => ({ subject: 'Note', text })),
    ],
  }));
  const prefix = decommissionBranchPrefix(ref, profile);
  const underWay = modes.find(({ id }) =>
    pullRequests.some(({ branch }) => branch.startsWith(`${prefix}${id}/`)),
  );
  return {
    ref,
    noun: profile.noun,
    modes: modes.map(mode => planMode(mode, situation, profile)),
    mode: (
      underWay ?? modes.find(({ presumed }) => presumed || modes.length === 1)
    )?.id,
    preparations: Object.fromEntries(
      modes.map(({ id, preparations }) => [id, preparations]),
    ),
  };
}
