import type { JsonObject, JsonValue } from '@backstage/types';
import isEmpty from 'lodash/isEmpty';
import { type PathSegments, formatPath } from '../../findings/fieldPath';
import type { Finding } from '../../findings/Finding';
import { errorAt, quote, suggest } from '../../findings/findings';
import {
  applyMergePatch,
  buildObject,
  isJsonObject,
  objectOf,
  own,
} from '../../manifest/json';
import { childSchema } from '../../schema/childSchema';
import { isKeyedList, itemKey, itemsByKey } from '../../schema/itemKeys';
import type { Schema } from '../../schema/Schema';

type PatchPosition = { schema: Schema; at: PathSegments; findings: Finding[] };

const MAX_FINDINGS = 20;

/** The list after the edits of its items. Nothing if they leave it as it is. */
function editItems(
  list: JsonValue | undefined,
  edits: JsonObject,
  { schema, at, findings }: PatchPosition,
): JsonValue[] | undefined {
  const keys = (schema['x-kubernetes-list-map-keys'] ?? []).join(' and ');
  const items = itemsByKey(list, schema);
  if (!items) {
    findings.push(
      errorAt(
        formatPath(at),
        'cannot-edit',
        `The file's items cannot be told apart by their ${keys}.`,
        'Give the whole list.',
      ),
    );
    return undefined;
  }
  const known = [...items.keys()];
  let edited = false;
  for (const [key, edit] of Object.entries(edits)) {
    const [old, place] = [items.get(key), [...at, key]];
    const report = (finding: (path: string) => Finding): void => {
      if (findings.length < MAX_FINDINGS) {
        findings.push(finding(formatPath(place)));
      }
    };
    const missing = (path: string, more: string = ''): Finding =>
      errorAt(
        path,
        'no-such-item',
        `The file has no item ${quote(key)} in this list.`,
        `${known.length ? suggest(key, known) : ''} ${more}`.trim() ||
          undefined,
      );
    if (edit === null && !old) {
      report(path => ({ ...missing(path), severity: 'warning' }));
    } else if (edit === null) {
      edited = items.delete(key);
    } else if (!isJsonObject(edit)) {
      report(path =>
        errorAt(path, 'wrong-type', 'Give the fields of this item, or null.'),
      );
    } else {
      const base = objectOf(old);
      const inner = { schema: schema.items ?? {}, at: place, findings };
      const item = applyMergePatch(base, resolve(base, edit, inner));
      // A misspelt key must not add an item, so a new one has to repeat it.
      if (itemKey(item, schema) === key) {
        items.set(key, item);
        edited = true;
      } else if (old) {
        report(path =>
          errorAt(
            path,
            'fixed-field',
            `An item's ${keys} cannot change.`,
            'Remove it, and add another.',
          ),
        );
      } else {
        report(path => missing(path, `To add it, set its ${keys} too.`));
      }
    }
  }
  return edited ? [...items.values()] : undefined;
}

function resolve(
  base: JsonObject,
  patch: JsonObject,
  place: PatchPosition,
): JsonObject {
  return buildObject(Object.keys(patch), key => {
    const [schema, edit] = [childSchema(place.schema, key), own(patch, key)];
    if (!schema || !isJsonObject(edit)) {
      return edit;
    }
    const old = own(base, key) ?? schema.default;
    const inner = { ...place, schema, at: [...place.at, key] };
    if (isKeyedList(schema)) {
      const items = editItems(old, edit, inner);
      // Leaving it out would bring the default's items back.
      const stays =
        !isEmpty(schema.default) || place.schema.required?.includes(key);
      return items?.length === 0 && !stays ? null : items;
    }
    const object = objectOf(old);
    const resolved = resolve(object, edit, inner);
    if (Object.keys(edit).length === 0) {
      return edit;
    }
    if (Object.keys(resolved).length === 0) {
      return undefined;
    }
    const emptied =
      schema.minProperties &&
      inner.at.length > 1 &&
      Object.keys(applyMergePatch(object, resolved)).length === 0;
    return emptied ? null : resolved;
  });
}

/**
 * A change's patch may hold an object in place of a keyed list, with a patch for
 * each item by its key. This makes a plain merge patch of it, for one resource.
 */
export function resolveItems(
  manifest: JsonObject,
  patch: JsonObject,
  schema: Schema,
): { patch: JsonObject; findings: Finding[] } {
  const findings: Finding[] = [];
  return {
    patch: resolve(manifest, patch, { schema, at: [], findings }),
    findings,
  };
}

/** The manifest after a change's patch, without the edits that name no item. */
export function applyChange(
  manifest: JsonObject,
  patch: JsonObject,
  schema: Schema,
): JsonObject {
  return applyMergePatch(manifest, resolveItems(manifest, patch, schema).patch);
}
