import {
  type PlatformComponent,
  componentById,
  formatPath,
  switchPath,
  valueAt,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { firstErrorAt } from '../findingText';
import { lockIn } from '../schema/fieldOf';
import type { CatalogueProps, Fix } from './types';

export type ComponentState = {
  checked: boolean;
  problem?: string;
  /** Worth knowing, and no obstacle. */
  remark?: string;
  locked?: string;
  fix?: Fix;
};

type Turn = (component: PlatformComponent, on: boolean) => Fix;

function problemOf(
  component: PlatformComponent,
  { components, enabled, draft, fixFor }: CatalogueProps,
  turn: Turn,
): Pick<ComponentState, 'problem' | 'fix'> {
  const { title, requires, excludes, maxNameLength = Infinity } = component;
  const off = turn(component, false);
  if (draft.ref.name.length > maxNameLength) {
    const problem = `It works only on a cluster whose name has up to ${maxNameLength} characters.`;
    return { problem, fix: off };
  }
  // A finding is at one of the two, and the person may just have ticked the other.
  const rival = enabled.find(({ id }) => excludes.includes(id));
  if (rival) {
    const problem = `${title} and ${rival.title} install the same thing.`;
    return { problem, fix: turn(rival, false) };
  }
  const path = formatPath(switchPath({ components }, component));
  const error = firstErrorAt(draft.findings, path);
  const missing = requires
    .flatMap(id => componentById(components.catalogue, id) ?? [])
    .find(other => !enabled.includes(other));
  const fixes: Record<string, Fix | undefined> = {
    'component-requires': missing && turn(missing, true),
    'component-needs': error && fixFor?.(component),
  };
  return error ? { problem: error.message, fix: fixes[error.code] ?? off } : {};
}

function remarkOn(
  component: PlatformComponent,
  { components, whole }: CatalogueProps,
  checked: boolean,
): string | undefined {
  if (component.retired) {
    return `No longer offered. ${component.retiredNote ?? ''}`.trim();
  }
  const toggle = switchPath({ components }, component);
  return checked && components.toggles && !valueAt(whole.manifest, toggle)
    ? 'It is on through the cluster’s labels.'
    : undefined;
}

/** All that the picker shows of a component beside its words. */
export function stateOf(
  component: PlatformComponent,
  props: CatalogueProps,
  turn: Turn,
): ComponentState {
  const checked = props.enabled.includes(component);
  return {
    checked,
    remark: remarkOn(component, props, checked),
    locked: lockIn(props, switchPath(props, component)),
    ...(checked && problemOf(component, props, turn)),
  };
}
