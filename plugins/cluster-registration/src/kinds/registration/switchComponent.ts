import type { JsonObject } from '@backstage/types';
import {
  COMPONENTS,
  COMPONENT_SETTINGS,
  type OldPlatformComponent,
  enabledComponents,
  valueAt,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import isEqual from 'lodash/isEqual';
import { setAt } from '../../form/schema/setAt';

/** The component and all that it reaches by one relation, however indirectly. */
function closure(
  start: OldPlatformComponent,
  follows: (from: OldPlatformComponent, to: OldPlatformComponent) => boolean,
): OldPlatformComponent[] {
  const found = new Set([start]);
  for (const from of found) {
    COMPONENTS.filter(to => follows(from, to)).forEach(to => found.add(to));
  }
  return [...found];
}

/**
 * Drops the answers to settings of components that are off, which the form no longer shows.
 *
 * @param previous - the spec in Git, whose settings stay
 */
export function withoutUnusedSettings(
  spec: JsonObject,
  previous?: JsonObject,
): JsonObject {
  const enabled = enabledComponents(spec).map(({ id }) => id);
  return COMPONENT_SETTINGS.filter(
    ({ component }) => !enabled.includes(component),
  )
    .map(({ path }) => ['settings', ...path.split('.')])
    .filter(path => !isEqual(valueAt(spec, path), valueAt(previous, path)))
    .reduce(
      (result, path) => setAt(result, path, valueAt(previous, path)),
      spec,
    );
}

/** Switching on takes along what it builds on; switching off, what builds on it. */
export function switchComponent(
  spec: JsonObject,
  component: OldPlatformComponent,
  on: boolean,
): { spec: JsonObject; alsoSwitched: OldPlatformComponent[] } {
  const enabled = enabledComponents(spec);
  const switched = closure(component, (from, to) =>
    on ? from.requires.includes(to.id) : to.requires.includes(from.id),
  ).filter(each => enabled.includes(each) !== on);
  return {
    spec: switched.reduce(
      (result, { platform, key }) =>
        setAt(result, ['platform', platform, key], on || undefined),
      spec,
    ),
    alsoSwitched: switched.filter(each => each !== component),
  };
}
