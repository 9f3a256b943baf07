import {
  type PathSegments,
  type ProfileComponents,
  type ProfileData,
  type Schema,
  changeableSchema,
  crossplaneFields,
  formatPath,
  isWithin,
  settingPath,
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
  /** A switch that starts at off. */
  retired?: boolean;
  /** Known when a link brings it, but not offered. */
  hidden?: boolean;
};

/** By id, as the fields that switch one differ from cluster to cluster. */
function componentChoices(components: ProfileComponents): FieldChoice[] {
  const { catalogue, settings } = components;
  const switches = catalogue.components.map(
    ({ id, title, group, retired }): FieldChoice => ({
      segments: ['components', id],
      title: retired ? `${title} (retired)` : title,
      group: catalogue.groups.find(each => each.id === group)?.title ?? group,
      schema: { type: 'boolean' },
      isMap: false,
      retired,
    }),
  );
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
    // A profile can name some keys of a map.
    const named = choicesIn(schema, segments, title);
    if (typeof values === 'object') {
      return [
        ...named,
        { segments, title, group, schema: values, isMap: true },
      ];
    }
    return schema.properties
      ? named
      : { segments, title, group, schema, isMap: false };
  });
}

/** The fields of several kinds, group by group. */
export function fieldChoices(profiles: ProfileData[]): FieldChoice[] {
  const all = profiles.flatMap(({ schema, components, fields = {} }) => {
    const { spec, metadata } = changeableSchema(schema).properties ?? {};
    const steering = crossplaneFields(schema);
    const notOffered = [
      ...(components?.toggles ? [formatPath(components.toggles)] : []),
      ...Object.keys(fields).filter(
        path => fields[path].hidden || fields[path].secret,
      ),
    ];
    return [
      ...(components ? componentChoices(components) : []),
      ...choicesIn(spec, ['spec'], 'General')
        .filter(({ segments }) => !steering.includes(String(segments[1])))
        .map(choice => ({
          ...choice,
          hidden: notOffered.some(path =>
            isWithin(formatPath(choice.segments), path),
          ),
        })),
      ...choicesIn(metadata, ['metadata'], 'The manifest’s own'),
    ];
  });
  const unique = uniqBy(all, ({ segments }) => formatPath(segments));
  return [...new Set(unique.map(({ group }) => group))].flatMap(group =>
    unique.filter(choice => choice.group === group),
  );
}
