import type { Manifest } from '../manifest/types';
import { valueAt } from '../manifest/fields';
import { own } from '../manifest/json';
import type { PlatformComponent, WithComponents } from './Catalogue';
import {
  componentsOn,
  plainEntries,
  switchPath,
  toggledComponents,
} from './labels';
import { setComponents } from './switchComponent';

/**
 * Makes a change to toggles mean what it says, where plain labels switch
 * components too. One whose toggle is switched off loses its label, and one
 * that would lose its umbrella to another's toggle gets a toggle of its own.
 */
export function reconcilePlainLabels(
  profile: WithComponents,
  after: Manifest,
  before: Manifest | undefined,
): Manifest {
  if (!before || !profile.components?.toggles) return after;
  const [was, is] = [before, after].map(each =>
    plainEntries(profile, each, 'labels'),
  );
  const [wasOn, isOn] = [before, after].map(each =>
    componentsOn(profile, each),
  );
  const isUnticked = (component: PlatformComponent): boolean => {
    const [from, to] = [before, after].map(each =>
      valueAt(each, switchPath(profile, component)),
    );
    return from !== to && to !== true && (from === true || to === false);
  };
  const keepsItsLabels = ({
    label,
    umbrella,
    gates,
  }: PlatformComponent): boolean =>
    [label, umbrella?.label ?? label, ...gates].every(
      key => own(was, key) === own(is, key),
    );
  const toggled = toggledComponents(profile, before);
  const dropped = wasOn.filter(
    each =>
      !isOn.includes(each) &&
      !toggled.includes(each) &&
      !isUnticked(each) &&
      keepsItsLabels(each),
  );
  const lingering = isOn.filter(
    each => wasOn.includes(each) && isUnticked(each) && keepsItsLabels(each),
  );
  if (dropped.length + lingering.length === 0) return after;
  const wanted = [...isOn, ...dropped].filter(
    each => !lingering.includes(each),
  );
  return setComponents(profile, after, wanted).manifest as Manifest;
}
