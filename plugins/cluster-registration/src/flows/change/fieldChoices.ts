import {
  type PatchField,
  type PathSegments,
  type ProfileComponents,
  type ProfileData,
  type Schema,
  changeableSchema,
  crossplaneFields,
  formatPath,
  settingPath,
  switchPath,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import startCase from 'lodash/startCase';
import uniqBy from 'lodash/uniqBy';

/** A field that can be set on many resources at once. */
export type FieldChoice = {
  segments: PathSegments;
  title: string;
  group: string;
  /** For a map, that of its values. */
  schema: Schema;
  isMap: boolean;
  /** Whether a switch starts at off. */
  retired?: boolean;
  /** For a switch that is a label: its values, where `null` is its absence, and what must be set beside it. */
  label?: { on: string | null; off: string | null; alongside: PatchField[] };
};

function componentChoices(components: ProfileComponents): FieldChoice[] {
  const { catalogue, toggles, labels, settings } = components;
  const switches = catalogue.components.map((component): FieldChoice => {
    const { title, retired, values, umbrella, gates } = component;
    const alongside = [
      ...(umbrella ? [[umbrella.label, umbrella.values.on ?? null]] : []),
      ...gates.map(gate => [gate, 'true']),
    ].map(([key, value]) => ({ segments: [...labels, String(key)], value }));
    return {
      segments: switchPath({ components }, component),
      title: retired ? `${title} (retired)` : title,
      group: catalogue.groups.find(({ id }) => id === component.group)!.title,
      schema: { type: 'boolean' },
      isMap: false,
      retired,
      ...(!toggles && {
        label: { on: values.on ?? null, off: values.off ?? null, alongside },
      }),
    };
  });
  // Typed ones are in the schema. An annotation is text, whatever it stands for.
  const annotations = (settings ? [] : catalogue.settings).map(
    (setting): FieldChoice => ({
      segments: settingPath({ components }, setting),
      title: setting.schema.title ?? setting.path,
      group:
        catalogue.settingGroups.find(({ id }) =>
          setting.path.startsWith(`${id}.`),
        )?.title ?? 'Component settings',
      schema: {
        type: 'string',
        enum:
          setting.schema.type === 'boolean'
            ? ['true', 'false']
            : setting.schema.enum,
      },
      isMap: false,
    }),
  );
  return [...switches, ...annotations];
}

function choicesIn(
  parent: Schema,
  at: PathSegments,
  group: string,
): FieldChoice[] {
  return Object.entries(parent.properties ?? {}).flatMap(([key, schema]) => {
    const segments = [...at, key];
    const title = schema.title ?? startCase(key);
    const values = schema.additionalProperties;
    if (schema.properties) {
      return choicesIn(schema, segments, title);
    }
    return typeof values === 'object'
      ? { segments, title, group, schema: values, isMap: true }
      : { segments, title, group, schema, isMap: false };
  });
}

/** The fields of several kinds, group by group. */
export function fieldChoices(profiles: ProfileData[]): FieldChoice[] {
  const all = profiles.flatMap(({ schema, components }) => {
    const { spec, metadata } = changeableSchema(schema).properties ?? {};
    const steering = crossplaneFields(schema);
    return [
      ...(components ? componentChoices(components) : []),
      ...choicesIn(spec, ['spec'], 'General').filter(
        ({ segments }) => !steering.includes(String(segments[1])),
      ),
      ...choicesIn(metadata, ['metadata'], 'The manifest’s own'),
    ];
  });
  const unique = uniqBy(all, ({ segments }) => formatPath(segments));
  return [...new Set(unique.map(({ group }) => group))].flatMap(group =>
    unique.filter(choice => choice.group === group),
  );
}
