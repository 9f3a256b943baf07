import type { JsonObject } from '@backstage/types';
import type { PathSegments } from '../findings/fieldPath';
import { valueAt } from '../manifest/fields';
import { objectOf, own } from '../manifest/json';
import type {
  Catalogue,
  InheritedValues,
  LabelSwitch,
  PlatformComponent,
  WithComponents,
} from './Catalogue';

type Labels = Readonly<Record<string, unknown>>;

/** Whether a selector takes the label for on. One of an opt-out component asks only that it is not off. */
export function isSwitchedOn(
  { label, values, optIn = true }: LabelSwitch & { optIn?: boolean },
  labels: Labels,
): boolean {
  const value = own(labels, label);
  if (values.off === undefined) return value !== undefined;
  if (values.on === undefined) return value === undefined;
  return optIn ? value === values.on : value !== values.off;
}

/** Whether a cluster with these labels has the component's switch, umbrella and gates. */
export function isSelectedBy(
  component: PlatformComponent,
  labels: Labels,
): boolean {
  return (
    (!component.umbrella || isSwitchedOn(component.umbrella, labels)) &&
    isSwitchedOn(component, labels) &&
    component.gates.every(gate => own(labels, gate) !== undefined)
  );
}

const labelSets = new WeakMap<Catalogue, Set<string>>();

function labelSetOf(catalogue: Catalogue): Set<string> {
  const { groups, components } = catalogue;
  const labels =
    labelSets.get(catalogue) ??
    new Set([
      ...groups.flatMap(({ umbrella }) => umbrella?.label ?? []),
      ...components.flatMap(({ label, gates }) => [label, ...gates]),
    ]);
  labelSets.set(catalogue, labels);
  return labels;
}

/** Every label that a catalogue switches: umbrellas, components' own, and gates. */
export function catalogueLabels(catalogue: Catalogue): string[] {
  return [...labelSetOf(catalogue)];
}

/** The keys that only a typed field may set. */
export function reservedKeys(
  catalogue: Catalogue,
): Record<'labels' | 'annotations', string[]> {
  const { groups, components, settings } = catalogue;
  const reserved = components.filter(each => each.reserved);
  return {
    labels: [
      ...new Set(reserved.flatMap(({ gates }) => gates)),
      ...groups.flatMap(({ umbrella }) =>
        umbrella?.reserved ? umbrella.label : [],
      ),
      ...reserved.map(({ label }) => label),
    ],
    annotations: settings.flatMap(each =>
      each.reserved ? each.annotation : [],
    ),
  };
}

/** The field that switches a component. Findings about it have this path. */
export function switchPath(
  { components }: WithComponents,
  { group, key, label }: PlatformComponent,
): PathSegments {
  const { toggles, labels = [] } = components ?? {};
  return toggles ? [...toggles, group, key] : [...labels, label];
}

/** The manifest's own labels or annotations for the cluster, over the inherited ones. */
export function plainEntries(
  { components }: WithComponents,
  manifest: JsonObject,
  map: 'labels' | 'annotations',
  inherited?: InheritedValues,
): Record<string, string> {
  const path = components?.[map];
  const written = objectOf(path && valueAt(manifest, path));
  return { ...inherited?.[map], ...(written as Record<string, string>) };
}

/** The components whose typed toggle is on. */
export function toggledComponents(
  { components }: WithComponents,
  manifest: JsonObject,
): PlatformComponent[] {
  if (!components?.toggles) return [];
  const toggles = objectOf(valueAt(manifest, components.toggles));
  return components.catalogue.components.filter(
    ({ group, key }) => objectOf(toggles[group])[key] === true,
  );
}

/**
 * The plain labels, with what the toggles come to. A toggle that is on wins, a
 * plain label is otherwise kept, and the rest are written as off: a missing
 * label can mean on, and not every controller removes one.
 */
export function componentLabels(
  profile: WithComponents,
  manifest: JsonObject,
  inherited?: InheritedValues,
): Record<string, string> {
  const plain = plainEntries(profile, manifest, 'labels', inherited);
  if (!profile.components?.toggles) return plain;
  const { groups, components } = profile.components.catalogue;
  const labels: Record<string, string> = {};
  const write = (label: string, value: string | undefined): void => {
    if (value === undefined) delete labels[label];
    else labels[label] = value;
  };
  for (const { umbrella } of groups) {
    if (umbrella) write(umbrella.label, umbrella.values.off);
  }
  for (const { label, values, optIn, umbrella } of components) {
    // Whoever raised the umbrella by hand has had its opt-out components all along.
    if (optIn || !umbrella || !isSwitchedOn(umbrella, plain)) {
      write(label, values.off);
    }
  }
  for (const [label, value] of Object.entries(plain)) write(label, value);
  for (const each of toggledComponents(profile, manifest)) {
    write(each.label, each.values.on);
    if (each.umbrella) write(each.umbrella.label, each.umbrella.values.on);
    each.gates.forEach(gate => write(gate, 'true'));
  }
  return labels;
}

/** The components that are on, by a toggle or by plain labels, in the catalogue's order. The manifest need not be valid. */
export function componentsOn(
  profile: WithComponents,
  manifest: JsonObject,
  inherited?: InheritedValues,
): PlatformComponent[] {
  if (!profile.components) return [];
  const { catalogue, toggles } = profile.components;
  const plain = plainEntries(profile, manifest, 'labels', inherited);
  // The usual case, for each row of a fleet.
  if (
    toggles &&
    !Object.keys(plain).some(key => labelSetOf(catalogue).has(key))
  ) {
    return toggledComponents(profile, manifest);
  }
  const labels = componentLabels(profile, manifest, inherited);
  return catalogue.components.filter(each => isSelectedBy(each, labels));
}
