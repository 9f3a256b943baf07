import type { JsonValue } from '@backstage/types';
import { DECOMMISSION_ANNOTATION } from '../../manifest/annotations';
import { apiVersionOf } from '../../manifest/resourceType';
import type { LiveResource } from '../../manifest/types';
import { decommissionNotes } from '../../profile/declared/decommissionNotes';
import type { Preparation } from '../../profile/hooks/Decommissioning';
import type { Read } from '../../profile/hooks/Lookup';
import type { Profile } from '../../profile/Profile';
import { hasRightShape } from '../../profile/validateManifest';
import { applyDefaults } from '../../schema/applyDefaults';
import { checkStructure } from '../../schema/checkStructure';
import { decommissionBranchPrefix } from './branches';
import { plainDeletion } from './plainDeletion';
import { planMode } from './planMode';
import { pruningWarnings } from './pruningWarnings';
import type { DecommissionPlan, DecommissionState } from './types';
import { whenSwitchedOff, withImpact } from './withImpact';
import { readsArgoCd, withUninstall } from './withUninstall';

function resourceOf(
  { ref, merged, live }: DecommissionState,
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

/** What the backend has to read before it can plan. */
export function decommissionReads(
  state: DecommissionState,
  profile: Profile,
): Read[] {
  return (
    profile.decommissioning?.reads?.(resourceOf(state, profile), state) ?? []
  );
}

/**
 * Derives from Git and the cluster how far each mode has come, so that anyone can go on with it.
 *
 * @param bodies - of {@link decommissionReads}
 */
export function planDecommission(
  state: DecommissionState,
  profile: Profile,
  bodies: (JsonValue | undefined)[],
): DecommissionPlan & { preparations: Record<string, Preparation[]> } {
  const { ref, related, pullRequests, merged, live, clash } = state;
  const resource = resourceOf(state, profile);
  const notes = merged || live ? decommissionNotes(resource, profile) : [];
  const modes = (
    profile.decommissioning?.modes(resource, {
      related,
      bodies,
      inGit: Boolean(merged),
      clash,
      readsArgoCd: readsArgoCd(state),
      whenSwitchedOff: patch => whenSwitchedOff(patch, state, profile),
    }) ?? [plainDeletion(state, profile.noun, notes.length > 0)]
  )
    .map((mode, _, all) => withUninstall(mode, state, all))
    .map(mode => withImpact(mode, state, profile))
    .map(mode => ({
      ...mode,
      effects: [
        ...mode.effects,
        ...notes.map(text => ({ subject: 'Note', text })),
      ],
      warnings: [...mode.warnings, ...pruningWarnings(live)],
    }));
  const prefix = decommissionBranchPrefix(ref, profile);
  const begun = (merged ?? live)?.metadata.annotations?.[
    DECOMMISSION_ANNOTATION
  ];
  const underWay = modes.find(({ id }) =>
    pullRequests.some(({ branch }) => branch.startsWith(`${prefix}${id}/`)),
  );
  return {
    ref,
    noun: profile.noun,
    modes: modes.map(mode => planMode(mode, state, profile)),
    mode: (
      underWay ??
      modes.find(({ id }) => id === begun) ??
      modes.find(({ presumed }) => presumed || modes.length === 1)
    )?.id,
    preparations: Object.fromEntries(
      modes.map(({ id, preparations }) => [id, preparations]),
    ),
  };
}
