import pick from 'lodash/pick';
import startCase from 'lodash/startCase';
import uniq from 'lodash/uniq';
import type { Schema } from '../schema/Schema';
import type {
  Catalogue,
  ComponentGroup,
  ComponentNeed,
  ComponentSetting,
  LabelSwitch,
  PlatformComponent,
} from './Catalogue';
import type {
  CatalogueFile,
  ComponentEntry,
  GroupEntry,
  SettingEntry,
} from './catalogueFileSchema';

const DNS_LABEL = '[a-z0-9]([-a-z0-9]*[a-z0-9])?';
const DNS_NAME = `${DNS_LABEL}([.]${DNS_LABEL})*`;

const FORMATS = {
  name: `^${DNS_NAME}$`,
  host: `^([*][.])?${DNS_NAME}$`,
  // ApplicationSets paste values between quotes.
  word: '^[-A-Za-z0-9_.:/@+=~${}]+$',
};

function wordsOf(
  id: string,
  { title, description }: { title?: string; description?: string } = {},
): { title: string; description?: string } {
  return { title: title ?? startCase(id), ...(description && { description }) };
}

function switchOf(
  label: string,
  { values, reserved = false }: GroupEntry | ComponentEntry,
  optIn: boolean,
): LabelSwitch {
  const present = optIn ? { on: 'true' } : { off: 'true' };
  return {
    label,
    reserved,
    values:
      values === 'presence'
        ? present
        : { on: values?.enabled ?? 'true', off: values?.disabled ?? 'false' },
  };
}

function needOf(
  need: NonNullable<ComponentEntry['needs']>[number],
): ComponentNeed {
  if (typeof need === 'string') return need;
  const rest = pick(need, 'value', 'title', 'description');
  return 'label' in need
    ? { map: 'labels', key: need.label, ...rest }
    : { map: 'annotations', key: need.annotation, ...rest };
}

function componentOf(
  { id: group, umbrella }: ComponentGroup,
  key: string,
  entry: ComponentEntry,
): PlatformComponent {
  const optIn = entry.mode !== 'opt-out';
  return {
    id: `${group}.${key}`,
    group,
    key,
    ...wordsOf(key, entry),
    ...switchOf(entry.label, entry, optIn),
    optIn,
    ...(umbrella && entry.umbrella !== false && { umbrella }),
    gates: uniq(entry.gates),
    requires: uniq(entry.requires),
    excludes: uniq(entry.excludes),
    needs: (entry.needs ?? []).map(needOf),
    applicationSets: uniq(entry.applicationSets),
    readsLabels: uniq(entry.readsLabels),
    ...pick(entry, 'maxNameLength'),
    whenSwitchedOff: entry.whenSwitchedOff ?? 'unknown',
    retired: Boolean(entry.retired),
    ...(typeof entry.retired === 'string' && { retiredNote: entry.retired }),
  };
}

function schemaOf(path: string, entry: SettingEntry): Schema {
  const { type = 'string', format } = entry;
  // No default here: in an XRD it would beat the environment's value.
  return {
    type,
    ...(type === 'string' && !entry.enum && { maxLength: format ? 253 : 4096 }),
    ...(format && { pattern: FORMATS[format] }),
    ...wordsOf(path.slice(path.indexOf('.') + 1), entry),
    ...pick(entry, 'enum', 'maxLength', 'pattern', 'minimum', 'maximum'),
  };
}

function settingOf(path: string, entry: SettingEntry): ComponentSetting {
  const { annotation, required = false, reserved = false } = entry;
  return {
    path,
    annotation,
    readBy: uniq(entry.readBy),
    required:
      typeof required === 'object' && 'is' in required
        ? { setting: required.setting, is: String(required.is) }
        : required,
    ...(entry.default !== undefined && { default: String(entry.default) }),
    schema: schemaOf(path, entry),
    reserved,
  };
}

/** Fills in a file's defaults. It checks nothing: `parseCatalogue` does. */
export function resolveCatalogue(source: CatalogueFile): Catalogue {
  const groups = Object.entries(source.groups).map(
    ([id, entry]): ComponentGroup => ({
      id,
      ...wordsOf(id, entry),
      ...(entry.label && { umbrella: switchOf(entry.label, entry, true) }),
      folded: entry.folded ?? false,
    }),
  );
  const components = groups.flatMap(group =>
    Object.entries(source.groups[group.id].components).map(([key, entry]) =>
      componentOf(group, key, entry),
    ),
  );
  const byId = new Map(components.map(each => [each.id, each]));
  for (const { id, excludes } of components) {
    for (const other of excludes.map(each => byId.get(each))) {
      if (other && !other.excludes.includes(id)) other.excludes.push(id);
    }
  }
  const settings = Object.entries(source.settings ?? {}).map(([path, entry]) =>
    settingOf(path, entry),
  );
  return {
    groups,
    components,
    settings,
    settingGroups: uniq(
      settings.flatMap(({ path }) => path.split('.').slice(0, -1)),
    ).map(id => ({ id, ...wordsOf(id, source.settingGroups?.[id]) })),
    provided: { labels: [], annotations: [], ...source.provided },
    ignoredSets: source.ignoredSets ?? [],
    source,
  };
}
