import type { JsonObject } from '@backstage/types';
import differenceBy from 'lodash/differenceBy';
import type { PlatformComponent } from '../../components/Catalogue';
import { applyMergePatch } from '../../manifest/json';
import type { LiveResource } from '../../manifest/types';
import type {
  DecommissionMode,
  Effect,
} from '../../profile/hooks/Decommissioning';
import type { Profile } from '../../profile/Profile';
import { hasRightShape } from '../../profile/validateManifest';
import { applyDefaults } from '../../schema/applyDefaults';
import { checkStructure } from '../../schema/checkStructure';
import { describeImpact } from '../../status/argoCd/impact/describeImpact';
import { joinFates } from '../../status/argoCd/impact/impactOf';
import type { Impact } from '../../status/argoCd/impact/types';
import type { DecommissionState } from './types';

type Fate = PlatformComponent['whenSwitchedOff'];

const FATES: Record<string, Fate> = {
  deleted: 'deleted',
  'partly-deleted': 'deleted',
  left: 'left-running',
};

/** The file as it runs, before and after a patch. Nothing if it is too wrong to tell. */
function versionsOf(
  patch: JsonObject,
  { merged, live }: DecommissionState,
  { schema }: Profile,
): { before: LiveResource; after: LiveResource } | undefined {
  const before =
    merged && applyDefaults({ ...merged, status: live?.status }, schema);
  return before &&
    hasRightShape(checkStructure(applyDefaults(merged, schema), schema))
    ? { before, after: applyMergePatch(before, patch) as LiveResource }
    : undefined;
}

export function whenSwitchedOff(
  patch: JsonObject,
  state: DecommissionState,
  profile: Profile,
): Record<string, Fate> {
  const versions = versionsOf(patch, state, profile);
  const { impact, switches = [] } =
    (versions && state.foresee?.(versions)) ?? {};
  return Object.fromEntries(
    switches.flatMap(({ component, sets }) => {
      const fates = (impact?.removed ?? []).flatMap(({ set, workloads }) =>
        sets.includes(set) && workloads ? workloads : [],
      );
      const fate = FATES[joinFates(fates)];
      return fate ? [[component.id, fate]] : [];
    }),
  );
}

function effectOf(
  subject: string,
  impact: Impact | undefined,
  name: string,
): Effect[] {
  const lines = describeImpact([{ ref: { name }, impact }]).filter(
    ({ about }) => about !== 'kept',
  );
  const text = lines.map(line => line.text).join(' ');
  return text ? [{ subject, text }] : [];
}

/** Says which Applications go with the components, and which with the Secret. */
export function withImpact(
  mode: DecommissionMode,
  state: DecommissionState,
  profile: Profile,
): DecommissionMode {
  const uninstall = mode.preparations.find(each => each.uninstalls);
  const versions =
    (mode.deregisters || uninstall) && state.live
      ? versionsOf(uninstall?.patch ?? {}, state, profile)
      : undefined;
  const last = versions && state.foresee?.({ before: versions.after });
  // A mode that uninstalls says itself that Argo CD is not read.
  if (!versions || !last || (uninstall && last.impact.unread)) {
    return mode;
  }
  const first = uninstall && state.foresee?.(versions)?.impact;
  const removed = differenceBy(
    last.impact.removed,
    first?.removed ?? [],
    'set',
  );
  const { name } = state.ref;
  return {
    ...mode,
    effects: [
      ...mode.effects,
      ...effectOf('When the components go', first, name),
      ...effectOf('When the Secret goes', { ...last.impact, removed }, name),
    ],
  };
}
