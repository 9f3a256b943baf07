import { someNames } from '../../findings/someNames';
import type { DecommissionMode } from '../../profile/hooks/Decommissioning';
import { describeUninstall } from '../../status/argoCd/describeUninstall';
import { isOutage } from '../../status/argoCd/states';
import type { DecommissionState } from './types';

const MOST_NAMED = 10;
const NOT_CHECKED =
  'Not checked, as the portal does not read Argo CD. If the components must be uninstalled, see that their Applications are gone before the last merge.';
const UNREAD =
  'Argo CD cannot be read just now, so it is not known whether the components’ Applications are gone.';

/** True during an outage too. */
export function readsArgoCd({
  argoCd,
  argoCdUnread,
}: DecommissionState): boolean {
  return argoCdUnread ? isOutage(argoCdUnread) : Boolean(argoCd);
}

function heldBy(
  mode: DecommissionMode,
  { argoCd, argoCdUnread }: DecommissionState,
  modes: DecommissionMode[],
): string | undefined {
  if (argoCdUnread || !argoCd) {
    return UNREAD;
  }
  const remaining = describeUninstall(argoCd);
  if (!remaining || argoCd.connection !== 'unreachable') {
    return remaining;
  }
  if (mode.abandons) {
    return undefined;
  }
  const other = modes.find(({ abandons }) => abandons);
  const wayOn = other
    ? ` If it is gone for good, choose “${other.title}” (mode ${other.id}).`
    : '';
  return remaining + wayOn;
}

function describeEffect(
  { abandons }: DecommissionMode,
  { argoCd }: DecommissionState,
): string {
  const others = (argoCd?.otherApplications ?? [])
    .filter(({ state }) => state !== 'Removing')
    .map(({ name }) => name);
  return [
    `${abandons ? 'If Argo CD reaches the cluster, the' : 'The'} Secret stays until the components’ Applications are gone.`,
    ...(others.length > 0
      ? [
          `These are not waited for, as no component explains them: ${someNames(others, MOST_NAMED)}.`,
        ]
      : []),
  ].join(' ');
}

/** Holds a mode until Argo CD has uninstalled the components, which it can do only while it has the cluster's Secret. */
export function withUninstall(
  mode: DecommissionMode,
  state: DecommissionState,
  modes: DecommissionMode[],
): DecommissionMode {
  if (!state.merged || !mode.preparations.some(each => each.uninstalls)) {
    return mode;
  }
  const isRead = readsArgoCd(state);
  const text = isRead ? describeEffect(mode, state) : NOT_CHECKED;
  return {
    ...mode,
    effects: [...mode.effects, { subject: 'Applications', text }],
    preparations: mode.preparations.map(each =>
      each.uninstalls && isRead
        ? { ...each, heldBy: heldBy(mode, state, modes) }
        : each,
    ),
  };
}
