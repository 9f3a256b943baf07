import type { PathSegments } from '../findings/fieldPath';
import type { Schema } from '../schema/Schema';
import type { CatalogueFile } from './catalogueFileSchema';

/** A label that switches something. */
export type LabelSwitch = {
  label: string;
  /** What is written for each state. With one missing, only the label's presence counts. */
  values: { on?: string; off?: string };
  /** Whether a typed field is the only way to set it. Otherwise a plain label may. */
  reserved: boolean;
};

export type ComponentGroup = {
  id: string;
  title: string;
  description?: string;
  /** The label that its components' ApplicationSets ask for beside their own. */
  umbrella?: LabelSwitch;
  /** Whether the form starts with it closed. */
  folded: boolean;
};

/** A label or an annotation that the cluster must have, with any value unless one is given. */
export type EntryNeed = {
  map: 'labels' | 'annotations';
  key: string;
  value?: string;
  title?: string;
  description?: string;
};

/** A word is a need that only the profile's kind can evaluate, such as `dns`. */
export type ComponentNeed = string | EntryNeed;

export type PlatformComponent = LabelSwitch & {
  /** `<group>.<key>`, as in `cicd.tekton`. */
  id: string;
  group: string;
  key: string;
  title: string;
  description?: string;
  /** An opt-out component is selected unless its label says off. */
  optIn: boolean;
  /** Its group's, if it is selected only while that is on. */
  umbrella?: LabelSwitch;
  /** More labels that its sets wait for. Only their presence counts, so they are written only while it is on. */
  gates: string[];
  /** The ids of the components that it builds on directly. */
  requires: string[];
  /** Always mutual. */
  excludes: string[];
  needs: ComponentNeed[];
  applicationSets: string[];
  /** Other components' labels whose values its sets read, so that writing one out changes it. */
  readsLabels: string[];
  /** The longest cluster name that its Helm releases can hold. */
  maxNameLength?: number;
  whenSwitchedOff: 'deleted' | 'left-running' | 'unknown';
  retired: boolean;
  /** What to do about its being retired. */
  retiredNote?: string;
};

/** A typed value, and the annotation that carries it. */
export type ComponentSetting = {
  /** A name, or a setting group's and a name, as in `vault.server`. */
  path: string;
  annotation: string;
  /** The ids of the components that read it. With none, it is for every cluster. */
  readBy: string[];
  /** By all that read it, by some of them, or while another setting has a value. */
  required: boolean | string[] | { setting: string; is: string };
  /** What the ApplicationSets assume without it. It is never written. */
  default?: string;
  /** With its title and description. */
  schema: Schema;
  reserved: boolean;
};

export type SettingGroup = { id: string; title: string; description?: string };

/** A platform's components, checked and with every default filled in. */
export type Catalogue = {
  groups: ComponentGroup[];
  components: PlatformComponent[];
  settings: ComponentSetting[];
  settingGroups: SettingGroup[];
  /** What something else puts on every cluster's Secret. */
  provided: { labels: string[]; annotations: string[] };
  /** The ApplicationSets that are no component, on purpose. */
  ignoredSets: string[];
  /** As it was written. */
  source: CatalogueFile;
};

/** What a kind asks of its catalogue. */
export type CatalogueRules = {
  /** The words that it can evaluate under `needs`. */
  needs?: readonly string[];
  /** The keys that it writes itself. */
  ownLabels?: readonly string[];
  ownAnnotations?: readonly string[];
  /** The labels that are guarded where a manifest writes them. A toggle would get round that. */
  privilegedLabels?: readonly string[];
};

/** A profile's catalogue, and where a manifest keeps its choices. */
export type ProfileComponents = {
  catalogue: Catalogue;
  /** The map of the cluster Secret's labels. Without `toggles`, it is what switches. */
  labels: PathSegments;
  /** The map of its annotations. Without `settings`, it holds them. */
  annotations?: PathSegments;
  /** A struct of booleans, by group and key. */
  toggles?: PathSegments;
  /** A struct of typed values, by a setting's path. */
  settings?: PathSegments;
};

/** A profile, as far as components go. One without them has none that is on. */
export type WithComponents = { components?: ProfileComponents };

/** What applies where the manifest says nothing, such as an environment's values. */
export type InheritedValues = {
  labels?: Record<string, string>;
  annotations?: Record<string, string>;
  /** Shaped like the manifest's struct. */
  settings?: object;
};
