import type { JsonObject, JsonValue } from '@backstage/types';
import {
  type Schema,
  applyChange,
  createMergePatch,
  fieldsOfPatch,
  itemsByKey,
  patchOfFields,
  schemaAt,
  valueAt,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import isEqual from 'lodash/isEqual';

/** What was done to each item of a keyed list, leaving their order aside. */
export function itemEdits(
  before: JsonValue | undefined,
  after: JsonValue | undefined,
  list: Schema,
): JsonObject | undefined {
  const [old, next] = [itemsByKey(before, list), itemsByKey(after, list)];
  if (!old || !next) {
    return undefined;
  }
  const edits = [...new Set([...old.keys(), ...next.keys()])].flatMap(key => {
    const [from, to] = [old.get(key), next.get(key)] as JsonObject[];
    if (isEqual(from, to)) {
      return [];
    }
    const edit =
      from && to
        ? withItemEdits(createMergePatch(from, to), from, list.items ?? {})
        : (to ?? null);
    return [[key, edit]];
  });
  return Object.fromEntries(edits);
}

/**
 * The same patch with keyed lists given item by item. A list stays whole where
 * that would not say all, as while an item has no key yet.
 */
export function withItemEdits(
  patch: JsonObject,
  before: JsonObject,
  root: Schema,
): JsonObject {
  return patchOfFields(
    fieldsOfPatch(patch).map(({ segments, value }) => {
      const schema = schemaAt(root, segments) ?? {};
      const list = valueAt(before, segments);
      const edits = itemEdits(list ?? schema.default, value, schema);
      const result =
        edits &&
        applyChange(
          { list },
          { list: edits },
          { properties: { list: schema } },
        );
      const saysAll = edits && isEqual(result?.list ?? null, value);
      return { segments, value: saysAll ? edits : value };
    }),
  );
}
