import type { JsonObject } from '@backstage/types';
import minBy from 'lodash/minBy';
import { formatPath } from '../findings/fieldPath';
import type { Finding } from '../findings/Finding';
import { errorAt, infoAt, quote, warningAt } from '../findings/findings';
import { valueAt } from '../manifest/fields';
import { own } from '../manifest/json';
import { checkStructure } from '../schema/checkStructure';
import type {
  EntryNeed,
  InheritedValues,
  PlatformComponent,
  ProfileComponents,
  WithComponents,
} from './Catalogue';
import {
  componentsOn,
  isSwitchedOn,
  plainEntries,
  switchPath,
  toggledComponents,
} from './labels';
import { componentById } from './relatedComponents';
import {
  settingPath,
  settingValues,
  settingsInUse,
  typedSetting,
} from './settings';

export type ComponentCheckOptions = {
  /** For a kind that inherits values. While they are `unknown`, a missing one is reported as not checked. */
  inherited?: InheritedValues | 'unknown';
  /** Evaluates a need that is a word. `what` completes "Tekton needs …", and `hint` has no full stop. */
  unmet?(need: string): { what: string; hint: string } | undefined;
};

type Subject = ComponentCheckOptions & {
  profile: { components: ProfileComponents };
  manifest: JsonObject;
  known?: InheritedValues;
  enabled: PlatformComponent[];
  pathOf(component: PlatformComponent): string;
};

/** For a value that may be inherited from something that cannot be read. */
export function notChecked(path: string, subject: string): Finding {
  return infoAt(
    path,
    'not-checked',
    `${subject} is not set here. Whether the environment supplies it was not checked.`,
  );
}

function checkRelations(
  component: PlatformComponent,
  { profile, enabled, pathOf }: Subject,
): Finding[] {
  const { title, requires, excludes } = component;
  const named = (ids: string[]): PlatformComponent[] =>
    ids.flatMap(id => componentById(profile.components.catalogue, id) ?? []);
  return [
    ...named(requires)
      .filter(other => !enabled.includes(other))
      .map(other =>
        errorAt(
          pathOf(component),
          'component-requires',
          `${title} needs ${other.title}, which is off.`,
          `Switch on ${other.title} (${pathOf(other)}), or switch off ${title}.`,
        ),
      ),
    ...named(excludes)
      // Looking only at earlier components reports each clash once.
      .filter(other =>
        enabled.slice(0, enabled.indexOf(component)).includes(other),
      )
      .map(other =>
        errorAt(
          pathOf(component),
          'component-excludes',
          `${title} and ${other.title} install the same thing.`,
          `Switch off this one or ${pathOf(other)}.`,
        ),
      ),
  ];
}

/** Completes "Tekton needs …". */
export function describeEntryNeed({ map, key, value }: EntryNeed): string {
  const entry = `the ${map === 'labels' ? 'label' : 'annotation'} ${key}`;
  return value === undefined ? entry : `${entry} with the value ${value}`;
}

function checkNeeds(component: PlatformComponent, subject: Subject): Finding[] {
  const { profile, manifest, known, inherited } = subject;
  const { title } = component;
  const lacks = (path: string, what: string, hint: string): Finding =>
    errorAt(
      path,
      'component-needs',
      `${title} needs ${what}.`,
      `${hint}, or switch off ${title}.`,
    );
  return component.needs.flatMap(need => {
    if (typeof need === 'string') {
      const unmet = subject.unmet?.(need);
      return unmet
        ? lacks(subject.pathOf(component), unmet.what, unmet.hint)
        : [];
    }
    const { map, key, value } = need;
    const found = own(plainEntries(profile, manifest, map, known), key);
    const isMet = value === undefined ? found : found === value;
    if (isMet || profile.components.catalogue.provided[map].includes(key)) {
      return [];
    }
    const path = formatPath([...(profile.components[map] ?? []), key]);
    const what = describeEntryNeed(need);
    return inherited === 'unknown' && !found
      ? notChecked(path, `${title} needs ${what}, which`)
      : lacks(path, what, `Set ${path}${value ? ` to ${quote(value)}` : ''}`);
  });
}

function checkRetired(
  component: PlatformComponent,
  { pathOf }: Subject,
): Finding[] {
  return component.retired
    ? [
        errorAt(
          pathOf(component),
          'component-retired',
          `${component.title} is retired.`,
          component.retiredNote ?? 'Switch it off.',
        ),
      ]
    : [];
}

function checkNameLength(
  components: PlatformComponent[],
  { manifest, pathOf }: Subject,
): Finding[] {
  const { length } = String(valueAt(manifest, ['metadata', 'name']) ?? '');
  const tightest = minBy(components, ({ maxNameLength }) => maxNameLength);
  const limit = tightest?.maxNameLength ?? Infinity;
  if (!tightest || length <= limit) return [];
  return [
    errorAt(
      'metadata.name',
      'name-too-long',
      `${tightest.title} cannot be installed on a cluster whose name has more than ${limit} characters.`,
      `The name becomes part of a Helm release name. Shorten it by ${length - limit}, or switch off ${pathOf(tightest)}.`,
    ),
  ];
}

function checkRequiredSettings(
  components: PlatformComponent[],
  { profile, manifest, known, inherited }: Subject,
): Finding[] {
  const values = settingValues(profile, manifest, known);
  return settingsInUse(profile, components, values)
    .filter(({ setting, required }) => required && !values.has(setting.path))
    .map(({ setting, requiredBy }) => {
      const path = formatPath(settingPath(profile, setting));
      const needs = `${requiredBy?.title ?? 'Every cluster'} needs ${setting.path}, which`;
      if (inherited === 'unknown') return notChecked(path, needs);
      return errorAt(
        path,
        'setting-missing',
        `${needs} is ${inherited ? 'set neither here nor in the environment' : 'not set'}.`,
        `Set ${path}${requiredBy ? `, or switch off ${requiredBy.title}` : ''}.`,
      );
    });
}

/** No schema guards the values in a map of annotations. */
function checkSettingTypes({ profile, manifest }: Subject): Finding[] {
  if (profile.components.settings) return [];
  return profile.components.catalogue.settings.flatMap(setting => {
    const segments = settingPath(profile, setting);
    const text = valueAt(manifest, segments);
    return text && typeof text === 'string'
      ? checkStructure(typedSetting(setting, text), setting.schema).map(
          finding => ({ ...finding, path: formatPath(segments) }),
        )
      : [];
  });
}

/** Plain labels that do not do what they seem to, or that a toggle should replace. */
function checkPlainLabels({
  profile,
  manifest,
  enabled,
  pathOf,
}: Subject): Finding[] {
  const { catalogue, toggles, labels } = profile.components;
  const plain = plainEntries(profile, manifest, 'labels');
  return catalogue.components
    .filter(each => own(plain, each.label) !== undefined)
    .flatMap(component => {
      const { label, title, umbrella, gates, optIn } = component;
      const path = formatPath([...labels, label]);
      if (!isSwitchedOn(component, plain)) return [];
      if (enabled.includes(component)) {
        return toggles
          ? warningAt(
              path,
              'component-as-label',
              `This label switches ${title} on, whatever its toggle says.`,
              `Replace it with ${pathOf(component)}: true.`,
            )
          : [];
      }
      const missing = [umbrella?.label ?? [], gates].flat().join(' and ');
      return optIn
        ? warningAt(
            path,
            'no-effect',
            `This label does not install ${title}, which also needs ${missing}.`,
            toggles && `Replace it with ${pathOf(component)}: true.`,
          )
        : [];
    });
}

function checkAll(
  components: PlatformComponent[],
  subject: Subject,
): Finding[] {
  return [
    ...components.flatMap(each => checkRelations(each, subject)),
    ...checkNameLength(components, subject),
    ...components.flatMap(each => checkNeeds(each, subject)),
    ...checkRequiredSettings(components, subject),
  ];
}

/** What the components that are on require, exclude, need and allow as a name, and which are retired. */
export function checkComponents(
  { components }: WithComponents,
  manifest: JsonObject,
  options: ComponentCheckOptions = {},
): Finding[] {
  if (!components) return [];
  const profile = { components };
  const known = options.inherited === 'unknown' ? undefined : options.inherited;
  const enabled = componentsOn(profile, manifest, known);
  const subject: Subject = {
    ...options,
    profile,
    manifest,
    known,
    enabled,
    pathOf: each => formatPath(switchPath(profile, each)),
  };
  const chosen = components.toggles
    ? toggledComponents(profile, manifest)
    : enabled;
  const findings = checkAll(chosen, subject);
  // A plain label was valid before the catalogue knew it, and stays so.
  const byLabel =
    chosen.length < enabled.length
      ? checkAll(enabled, subject).filter(
          ({ path, code, severity }) =>
            severity === 'error' &&
            !findings.some(each => each.path === path && each.code === code),
        )
      : [];
  return [
    ...findings,
    ...byLabel.map((each): Finding => ({ ...each, severity: 'warning' })),
    ...enabled.flatMap(each => checkRetired(each, subject)),
    ...checkSettingTypes(subject),
    ...checkPlainLabels(subject),
  ];
}
