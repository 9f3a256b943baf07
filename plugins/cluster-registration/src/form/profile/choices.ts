import type { JsonObject, JsonValue } from '@backstage/types';
import {
  type Choice,
  type Schema,
  parsePath,
  schemaAt,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { isSet, withValues, withoutFields } from './specFields';

type ChoiceOption = Choice['options'][number];

const BLANKS: Record<string, JsonValue> = {
  array: [],
  boolean: true,
  object: {},
};

/** The option that a spec amounts to. */
export function chosenIn(
  spec: JsonObject,
  { options }: Choice,
): ChoiceOption | undefined {
  return (
    options.find(({ fields }) => fields?.some(path => isSet(spec, path))) ??
    options.find(({ fields }) => !fields?.length) ??
    (options.length === 1 ? options[0] : undefined)
  );
}

/** An option's first field gets a blank, so that an unfinished answer is refused and not taken for another. */
export function choose(
  spec: JsonObject,
  { options }: Choice,
  option: ChoiceOption,
  schema: Schema,
): JsonObject {
  const { fields = [] } = option;
  const others = options
    .flatMap(other => other.fields ?? [])
    .filter(path => !fields.includes(path));
  const left = withoutFields(spec, others);
  if (fields.length === 0 || fields.some(path => isSet(left, path))) {
    return left;
  }
  const { type = '' } = schemaAt(schema, parsePath(fields[0])) ?? {};
  return withValues(left, { [fields[0]]: BLANKS[type] ?? '' });
}
