import {
  type PathSegments,
  type Schema,
  changeableSchema,
  crossplaneFields,
  formatPath,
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
};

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
export function fieldChoices(schemas: Schema[]): FieldChoice[] {
  const all = schemas.flatMap(schema => {
    const { spec, metadata } = changeableSchema(schema).properties ?? {};
    const steering = crossplaneFields(schema);
    return [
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
