import type { JsonObject, JsonValue } from '@backstage/types';
import { type PathSegments, parsePath } from '../findings/fieldPath';
import { buildObject, childOf, objectOf, own } from '../manifest/json';
import type { UnknownField } from './types';

type OptionalJson = JsonValue | undefined;

function copy(
  into: OptionalJson,
  from: OptionalJson,
  [key, ...rest]: PathSegments,
): OptionalJson {
  if (key === undefined) {
    return from;
  }
  const child = copy(childOf(into, key), childOf(from, key), rest);
  if (Array.isArray(into)) {
    return into.map((item, at) => (at === key ? (child ?? item) : item));
  }
  if (into === undefined && (child === undefined || Array.isArray(from))) {
    return child === undefined ? undefined : from;
  }
  const base = objectOf(into);
  return buildObject([...Object.keys(base), String(key)], each =>
    each === String(key) ? child : own(base, each),
  );
}

/** Gives the unknown fields the values that they have in `other`, and leaves out those that it lacks. */
export function withValuesFrom<Document extends JsonObject>(
  document: Document,
  unknown: UnknownField[],
  other: JsonObject,
): Document {
  return unknown
    .map(({ path }) => parsePath(path))
    .filter(segments => segments.length > 0)
    .reduce(
      (result, segments) => copy(result, other, segments) as Document,
      document,
    );
}
