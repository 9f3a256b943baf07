import type { JsonObject, JsonValue } from '@backstage/types';
import type { PathSegments } from '../findings/fieldPath';
import { type PatchField, valueAt } from '../manifest/fields';
import { own } from '../manifest/json';
import type {
  ComponentSetting,
  InheritedValues,
  PlatformComponent,
  WithComponents,
} from './Catalogue';
import { plainEntries, toggledComponents } from './labels';

/** An annotation's text as its setting's type. Text that is not of that type stays text. */
export function typedSetting(
  { schema: { type } }: ComponentSetting,
  text: string,
): string | number | boolean {
  if (type === 'boolean' && /^(true|false)$/.test(text)) return text === 'true';
  return type === 'integer' && /^(0|-?[1-9]\d{0,14})$/.test(text)
    ? Number(text)
    : text;
}

function textOf(value: JsonValue | undefined): string | undefined {
  return value === undefined || value === '' || typeof value === 'object'
    ? undefined
    : String(value);
}

/** The field that holds a setting. Findings about it have this path. */
export function settingPath(
  { components }: WithComponents,
  { path, annotation }: ComponentSetting,
): PathSegments {
  const { settings, annotations = [] } = components ?? {};
  return settings
    ? [...settings, ...path.split('.')]
    : [...annotations, annotation];
}

/** The edit that gives a setting a value, or takes it away. */
export function settingEdit(
  profile: WithComponents,
  setting: ComponentSetting,
  value: JsonValue | undefined,
): PatchField {
  const text = textOf(value);
  const typed = text !== undefined && profile.components?.settings;
  return {
    segments: settingPath(profile, setting),
    value: typed ? typedSetting(setting, text) : (text ?? null),
  };
}

/** A setting's value, as its annotation will have it. */
export type SettingValue = { value: string; inherited: boolean };

/**
 * The settings that have a value, by path. The manifest's beats an inherited
 * one, and on each side the typed field beats the plain annotation.
 */
export function settingValues(
  profile: WithComponents,
  manifest: JsonObject,
  inherited?: InheritedValues,
): Map<string, SettingValue> {
  const values = new Map<string, SettingValue>();
  const { catalogue, annotations } = profile.components ?? {};
  const toggled = new Set(
    toggledComponents(profile, manifest).map(({ id }) => id),
  );
  const plain = plainEntries(profile, manifest, 'annotations', inherited);
  for (const setting of catalogue?.settings ?? []) {
    const { path, annotation, readBy } = setting;
    const written =
      textOf(valueAt(manifest, settingPath(profile, setting))) ??
      textOf(annotations && valueAt(manifest, [...annotations, annotation]));
    // An annotation may never be removed again, so an inherited setting goes only where it is read.
    const isRead = readBy.length === 0 || readBy.some(id => toggled.has(id));
    const value =
      written ??
      textOf(
        isRead
          ? valueAt(inherited?.settings as JsonObject, path.split('.'))
          : undefined,
      ) ??
      // An empty one in the manifest blanks the inherited one.
      textOf(own(plain, annotation));
    if (value) values.set(path, { value, inherited: !written });
  }
  return values;
}

/** A setting that applies to a cluster. */
export type SettingInUse = {
  setting: ComponentSetting;
  required: boolean;
  /** A component that fails without it. A setting for every cluster has none. */
  requiredBy?: PlatformComponent;
};

/** The settings that these components read, and those for every cluster. */
export function settingsInUse(
  { components }: WithComponents,
  enabled: readonly PlatformComponent[],
  values: Map<string, SettingValue>,
): SettingInUse[] {
  const settings = components?.catalogue.settings ?? [];
  const byId = new Map(enabled.map(each => [each.id, each]));
  const valueOf = (path: string): string | undefined =>
    values.get(path)?.value ??
    settings.find(each => each.path === path)?.default;
  return settings.flatMap((setting): SettingInUse[] => {
    const { readBy, required: rule } = setting;
    const readers = readBy.flatMap(id => byId.get(id) ?? []);
    if (readBy.length > 0 && readers.length === 0) return [];
    if (Array.isArray(rule)) {
      const requiredBy = readers.find(({ id }) => rule.includes(id));
      return [{ setting, required: Boolean(requiredBy), requiredBy }];
    }
    const required =
      typeof rule === 'boolean' ? rule : valueOf(rule.setting) === rule.is;
    return [
      { setting, required, requiredBy: required ? readers[0] : undefined },
    ];
  });
}
