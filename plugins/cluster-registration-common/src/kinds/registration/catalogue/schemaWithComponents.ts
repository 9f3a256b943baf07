import pick from 'lodash/pick';
import type {
  Catalogue,
  ComponentSetting,
} from '../../../engine/components/Catalogue';
import type { Schema } from '../../../engine/schema/Schema';
import { keyRules, toggleRules } from './componentRules';
import { reservedKeysOf } from './reservedKeys';

type Fields = Record<string, Schema>;

const RULES = 'x-kubernetes-validations';
const wordsOf = (entry: Pick<Schema, 'title' | 'description'>): Schema =>
  pick(entry, 'title', 'description');

// Every toggle has a default, so that a rule can always read it.
function toggleFields({ groups, components }: Catalogue): Fields {
  const fields: Fields = {};
  for (const group of groups) {
    const toggles = components
      .filter(each => each.group === group.id)
      .map(each => [
        each.key,
        { type: 'boolean', ...wordsOf(each), default: false },
      ]);
    fields[group.id] = {
      type: 'object',
      ...wordsOf(group),
      default: {},
      properties: Object.fromEntries(toggles),
    };
  }
  return fields;
}

function settingFields({ settings, settingGroups }: Catalogue): Fields {
  const fields: Fields = {};
  const add = ({ path, schema }: ComponentSetting): void => {
    const [name, inner] = path.split('.');
    const group = settingGroups.find(({ id }) => id === name);
    fields[name] = group
      ? {
          type: 'object',
          ...wordsOf(group),
          properties: { ...fields[name]?.properties, [inner]: schema },
        }
      : schema;
  };
  settings.forEach(add);
  return fields;
}

/** A ClusterRegistration's or a Cluster's schema, with the fields and rules of this catalogue in place of any other's. */
export function schemaWithComponents(
  schema: Schema,
  catalogue: Catalogue,
): Schema {
  const spec = schema.properties?.spec ?? {};
  const fields = spec.properties ?? {};
  const { labels, annotations } = reservedKeysOf(catalogue);
  const properties: Fields = {
    ...fields,
    platform: { ...fields.platform, properties: toggleFields(catalogue) },
    settings: { ...fields.settings, properties: settingFields(catalogue) },
    labels: {
      ...fields.labels,
      [RULES]: keyRules(
        labels.typed,
        'platform, autoProject or clusterType',
        labels.operator,
      ),
    },
    annotations: {
      ...fields.annotations,
      [RULES]: keyRules(annotations.typed, 'settings', annotations.operator),
    },
  };
  const rules = [
    ...(spec[RULES] ?? []).filter(
      ({ fieldPath }) => !fieldPath?.startsWith('.platform.'),
    ),
    ...toggleRules(
      catalogue,
      fields.kubeconfigSecretRef ? 'kubeconfigSecretRef' : 'another source',
    ),
  ];
  return {
    ...schema,
    properties: {
      ...schema.properties,
      spec: { ...spec, properties, [RULES]: rules },
    },
  };
}
