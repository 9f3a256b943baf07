import compact from 'lodash/compact';
import { type PathSegments, formatPath } from '../findings/fieldPath';
import type { Finding } from '../findings/Finding';
import { didYouMean, errorAt, quote, suggest } from '../findings/findings';
import { checkStructure } from '../schema/checkStructure';
import { compilePattern } from '../schema/compilePattern';
import type {
  Catalogue,
  CatalogueRules,
  ComponentSetting,
  PlatformComponent,
} from './Catalogue';
import { componentById, requiredComponents } from './relatedComponents';
import { typedSetting } from './settings';

const wrong = (at: PathSegments, message: string, hint?: string): Finding =>
  errorAt(formatPath(at), 'invalid-value', message, hint);

const entryOf = ({ group, key }: PlatformComponent): PathSegments => [
  'groups',
  group,
  'components',
  key,
];

function checkIds(
  catalogue: Catalogue,
  at: PathSegments,
  ids: string[] = [],
): Finding[] {
  return ids.flatMap((id, index) =>
    componentById(catalogue, id)
      ? []
      : wrong(
          [...at, index],
          `There is no component ${quote(id)}.`,
          didYouMean(
            id,
            catalogue.components.map(each => each.id),
          ) ?? 'Write its group’s id, a dot and its own.',
        ),
  );
}

function checkUnique(
  keys: [key: string, at: PathSegments][],
  own: readonly string[] = [],
): Finding[] {
  const first = new Map<string, PathSegments>();
  return keys.flatMap(([key, at]) => {
    const earlier = first.get(key);
    first.set(key, earlier ?? at);
    if (own.includes(key)) {
      return wrong(at, `The kind writes ${quote(key)} itself.`);
    }
    // Components may wait for the same gate.
    return earlier && ![earlier, at].every(each => each.at(-2) === 'gates')
      ? wrong(at, `${quote(key)} is already used by ${formatPath(earlier)}.`)
      : [];
  });
}

function checkValues(
  at: PathSegments,
  { on, off }: PlatformComponent['values'] = { on: '' },
): Finding[] {
  return on === off
    ? [wrong([...at, 'values'], 'The two values must differ.')]
    : [];
}

function checkGroups({ groups, source }: Catalogue): Finding[] {
  return groups.flatMap(({ id, umbrella }) => {
    const { values, components } = source.groups[id];
    const at = ['groups', id];
    return compact([
      ...checkValues(at, umbrella?.values),
      values &&
        !umbrella &&
        wrong([...at, 'values'], 'The group has no label to give them to.'),
      Object.keys(components).length === 0 &&
        wrong([...at, 'components'], 'A group needs a component.'),
    ]);
  });
}

function checkComponent(
  catalogue: Catalogue,
  component: PlatformComponent,
  words: readonly string[],
): Finding[] {
  const at = entryOf(component);
  const entry =
    catalogue.source.groups[component.group].components[component.key];
  const required = requiredComponents(catalogue, component);
  const together = new Set([component, ...required].map(({ id }) => id));
  const clash = [component, ...required].find(({ excludes }) =>
    excludes.some(id => together.has(id)),
  );
  const retired = required.find(each => each.retired);
  return compact([
    ...checkValues(at, component.values),
    ...checkIds(catalogue, [...at, 'requires'], entry.requires),
    ...checkIds(catalogue, [...at, 'excludes'], entry.excludes),
    entry.umbrella &&
      !component.umbrella &&
      wrong([...at, 'umbrella'], 'Its group has no label.'),
    required.includes(component) &&
      wrong([...at, 'requires'], `${component.id} ends up requiring itself.`),
    clash &&
      wrong(
        [...at, clash === component ? 'excludes' : 'requires'],
        `${component.id} could never be on, as ${clash.id} excludes ${clash.excludes.find(id => together.has(id))}.`,
      ),
    retired &&
      !component.retired &&
      wrong(
        [...at, 'requires'],
        `It builds on ${retired.id}, which is retired.`,
        'Retire this one too, or take that requirement away.',
      ),
    ...component.needs.map(
      (need, index) =>
        typeof need === 'string' &&
        !words.includes(need) &&
        wrong(
          [...at, 'needs', index],
          `The kind does not know the need ${quote(need)}.`,
          words.length > 0
            ? suggest(need, words)
            : 'Name a label or an annotation, as in { label: env }.',
        ),
    ),
  ]);
}

function checkPattern(at: PathSegments, pattern = ''): Finding[] {
  try {
    compilePattern(pattern);
    return [];
  } catch (error) {
    return [
      wrong(at, `Kubernetes cannot use it: ${(error as Error).message}.`),
    ];
  }
}

const KEYS_OF_TYPE = {
  string: ['format', 'enum', 'pattern', 'maxLength'],
  integer: ['minimum', 'maximum'],
};

function checkType(catalogue: Catalogue, setting: ComponentSetting): Finding[] {
  const at = ['settings', setting.path];
  const entry = catalogue.source.settings?.[setting.path];
  const { type, pattern, minimum = -Infinity, maximum } = setting.schema;
  return compact([
    ...Object.entries(KEYS_OF_TYPE)
      .filter(([other]) => other !== type)
      .flatMap(([other, keys]) =>
        keys
          .filter(key => entry && key in entry)
          .map(key => wrong([...at, key], `This is for the type ${other}.`)),
      ),
    entry?.format &&
      entry.pattern &&
      wrong([...at, 'pattern'], 'Give a format or a pattern, not both.'),
    minimum > (maximum ?? Infinity) &&
      wrong([...at, 'maximum'], 'It is below the minimum.'),
    ...checkPattern([...at, 'pattern'], pattern),
  ]);
}

function checkValue(
  at: PathSegments,
  setting: ComponentSetting,
  text: string | undefined,
): Finding[] {
  return text
    ? checkStructure(typedSetting(setting, text), setting.schema).map(
        ({ message, hint }) => wrong(at, message, hint),
      )
    : [];
}

function checkRequired(
  catalogue: Catalogue,
  { path, required, readBy }: ComponentSetting,
): Finding[] {
  const at = ['settings', path, 'required'];
  if (typeof required === 'boolean') return [];
  if (Array.isArray(required)) {
    return required.flatMap((id, index) =>
      readBy.includes(id)
        ? []
        : wrong([...at, index], `${quote(id)} is not under readBy.`),
    );
  }
  const others = catalogue.settings.filter(each => each.path !== path);
  const other = others.find(each => each.path === required.setting);
  return other
    ? checkValue([...at, 'is'], other, required.is)
    : [
        wrong(
          [...at, 'setting'],
          `There is no other setting ${quote(required.setting)}.`,
          didYouMean(
            required.setting,
            others.map(each => each.path),
          ),
        ),
      ];
}

function checkSettings(catalogue: Catalogue): Finding[] {
  const { settings, settingGroups, source } = catalogue;
  const types = settings.flatMap(each => checkType(catalogue, each));
  // A value cannot be held to a pattern that does not compile.
  if (types.length > 0) return types;
  const isGroup = (name: string): boolean =>
    settingGroups.some(({ id }) => id === name);
  return [
    ...settings.flatMap(setting => {
      const at = ['settings', setting.path];
      return compact([
        isGroup(setting.path) &&
          wrong(at, 'Other settings have this name before their dot.'),
        ...checkIds(catalogue, [...at, 'readBy'], setting.readBy),
        ...checkValue([...at, 'default'], setting, setting.default),
        ...checkRequired(catalogue, setting),
      ]);
    }),
    ...Object.keys(source.settingGroups ?? {})
      .filter(id => !isGroup(id))
      .map(id =>
        wrong(['settingGroups', id], `No setting’s name starts with "${id}.".`),
      ),
  ];
}

/** What the file's schema cannot say. The findings' paths are the file's keys. */
export function checkCatalogue(
  catalogue: Catalogue,
  rules: CatalogueRules,
): Finding[] {
  const { groups, components, settings } = catalogue;
  type Key = [string, PathSegments];
  const labels = [
    ...groups.flatMap(({ id, umbrella }): Key[] =>
      umbrella ? [[umbrella.label, ['groups', id, 'label']]] : [],
    ),
    ...components.flatMap((each): Key[] => [
      [each.label, [...entryOf(each), 'label']],
      ...each.gates.map((gate, index): Key => [
        gate,
        [...entryOf(each), 'gates', index],
      ]),
    ]),
  ];
  return [
    ...checkGroups(catalogue),
    ...components.flatMap(each =>
      checkComponent(catalogue, each, rules.needs ?? []),
    ),
    ...checkUnique(labels, rules.ownLabels),
    ...labels
      .filter(([label]) => rules.privilegedLabels?.includes(label))
      .map(([label, at]) =>
        wrong(
          at,
          `The label ${quote(label)} grants privileges, which a toggle would give to every team.`,
          'Name it under needs, or list its ApplicationSets under ignoredSets.',
        ),
      ),
    ...checkSettings(catalogue),
    ...checkUnique(
      settings.map(({ annotation, path }) => [
        annotation,
        ['settings', path, 'annotation'],
      ]),
      rules.ownAnnotations,
    ),
  ];
}
