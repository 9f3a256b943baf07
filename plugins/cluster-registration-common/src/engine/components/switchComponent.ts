import type { JsonObject, JsonValue } from '@backstage/types';
import type { PathSegments } from '../findings/fieldPath';
import { type PatchField, patchOfFields, valueAt } from '../manifest/fields';
import { applyMergePatch, isJsonObject } from '../manifest/json';
import type {
  InheritedValues,
  LabelSwitch,
  PlatformComponent,
  ProfileComponents,
  WithComponents,
} from './Catalogue';
import {
  catalogueLabels,
  componentLabels,
  componentsOn,
  isSelectedBy,
  isSwitchedOn,
  switchPath,
} from './labels';
import { dependentComponents, requiredComponents } from './relatedComponents';

/** A manifest after some edits. Where one's value is `null`, it removes the field. */
export type Switched = { manifest: JsonObject; edits: PatchField[] };

/** Keeps a manifest and the edits that led to it in step. */
class Editor {
  readonly edits: PatchField[] = [];
  private readonly profile: WithComponents;

  constructor(
    readonly components: ProfileComponents,
    public manifest: JsonObject,
    private readonly inherited?: InheritedValues,
  ) {
    this.profile = { components };
  }

  get labels(): Record<string, string> {
    return componentLabels(this.profile, this.manifest, this.inherited);
  }

  get enabled(): PlatformComponent[] {
    return componentsOn(this.profile, this.manifest, this.inherited);
  }

  setToggle(component: PlatformComponent, on: boolean): void {
    this.set(switchPath(this.profile, component), on || undefined);
  }

  setLabel(label: string, value: string | undefined): void {
    this.set([...this.components.labels, label], value);
  }

  private set(segments: PathSegments, value: JsonValue | undefined): void {
    if (valueAt(this.manifest, segments) === value) return;
    this.edits.push({ segments, value: value ?? null });
    // A map that a removal would leave empty goes too, but not `spec` itself.
    let gone = segments;
    while (value === undefined && gone.length > 2) {
      const parent = valueAt(this.manifest, gone.slice(0, -1));
      if (!isJsonObject(parent) || Object.keys(parent).length > 1) break;
      gone = gone.slice(0, -1);
    }
    this.manifest = applyMergePatch(
      this.manifest,
      patchOfFields([{ segments: gone, value: value ?? null }]),
    );
  }
}

function switchOn(editor: Editor, component: PlatformComponent): void {
  const { label, values, umbrella, gates } = component;
  if (editor.components.toggles) {
    editor.setToggle(component, true);
    editor.setLabel(label, undefined);
    return;
  }
  editor.setLabel(label, values.on);
  const { labels } = editor;
  if (umbrella && !isSwitchedOn(umbrella, labels)) {
    editor.setLabel(umbrella.label, umbrella.values.on);
  }
  gates
    .filter(gate => labels[gate] === undefined)
    .forEach(gate => editor.setLabel(gate, 'true'));
}

/** Says no more than it takes: a label stays only where its absence would mean on. */
function switchOff(editor: Editor, component: PlatformComponent): void {
  if (editor.components.toggles) editor.setToggle(component, false);
  editor.setLabel(component.label, undefined);
  if (isSelectedBy(component, editor.labels)) {
    editor.setLabel(component.label, component.values.off);
  }
}

/** Takes away the umbrellas and gates that only these components had a use for. */
function tidy(editor: Editor, gone: PlatformComponent[]): void {
  const { enabled, labels } = editor;
  const known = catalogueLabels(editor.components.catalogue);
  const isInUse = ({ label }: LabelSwitch): boolean =>
    enabled.some(({ umbrella }) => umbrella?.label === label) ||
    // It may switch something that the catalogue does not know.
    Object.keys(labels).some(
      key => key.startsWith(`${label}/`) && !known.includes(key),
    );
  for (const { umbrella, gates } of gone) {
    if (umbrella && !isInUse(umbrella)) {
      editor.setLabel(umbrella.label, undefined);
    }
    gates
      .filter(gate => !enabled.some(each => each.gates.includes(gate)))
      .forEach(gate => editor.setLabel(gate, undefined));
  }
}

/** Edits a manifest so that exactly these components are on. */
export function setComponents(
  { components }: WithComponents,
  manifest: JsonObject,
  wanted: readonly PlatformComponent[],
  inherited?: InheritedValues,
): Switched {
  if (!components) return { manifest, edits: [] };
  const editor = new Editor(components, manifest, inherited);
  const ids = new Set(wanted.map(({ id }) => id));
  const unwanted = (): PlatformComponent[] =>
    editor.enabled.filter(({ id }) => !ids.has(id));
  const switchOnMissing = (): void => {
    const { labels } = editor;
    wanted
      .filter(each => !isSelectedBy(each, labels))
      .forEach(each => switchOn(editor, each));
  };

  const gone = unwanted();
  gone.forEach(each => switchOff(editor, each));
  // This includes one that had its umbrella from a toggle that is now off.
  switchOnMissing();
  // A raised umbrella selects its opt-out components, and any whose label was idle.
  unwanted().forEach(each => switchOff(editor, each));
  switchOnMissing();
  if (!components.toggles) tidy(editor, gone);
  return { manifest: editor.manifest, edits: editor.edits };
}

/** Switching on takes along what it builds on; switching off, what builds on it. */
export function switchComponent(
  profile: WithComponents,
  manifest: JsonObject,
  component: PlatformComponent,
  on: boolean,
  inherited?: InheritedValues,
): Switched & { alsoSwitched: PlatformComponent[] } {
  const enabled = componentsOn(profile, manifest, inherited);
  const related = on ? requiredComponents : dependentComponents;
  const alsoSwitched = profile.components
    ? related(profile.components.catalogue, component).filter(
        each => enabled.includes(each) !== on,
      )
    : [];
  const switched = [component, ...alsoSwitched];
  const wanted = on
    ? [...enabled, ...switched]
    : enabled.filter(({ id }) => !switched.some(each => each.id === id));
  return {
    ...setComponents(profile, manifest, wanted, inherited),
    alsoSwitched,
  };
}
