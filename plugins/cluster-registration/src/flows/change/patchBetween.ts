import type { JsonObject } from '@backstage/types';
import {
  type PatchField,
  type Schema,
  createMergePatch,
  fieldSchema,
  fieldsOfPatch,
  isJsonObject,
  patchOfFields,
  valueAt,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import isEqual from 'lodash/isEqual';
import { withItemEdits } from './itemEdits';

/**
 * The patch that names only what a person edited. The editors drop a toggle
 * that goes back to its default, and the parents that this empties. In a file
 * that is one changed value, and says nothing of what others add beside it.
 */
export function patchBetween(
  before: JsonObject,
  after: JsonObject,
  root: Schema,
): JsonObject {
  const narrow = (field: PatchField): PatchField[] => {
    const { segments, value } = field;
    const found = fieldSchema(root, segments);
    if (value !== null || 'problem' in found) {
      return [field];
    }
    const { default: usual, additionalProperties } = found.schema;
    const old = valueAt(before, segments);
    if (isJsonObject(old) && (additionalProperties || isEqual(usual, {}))) {
      return Object.keys(old).flatMap(key =>
        narrow({ segments: [...segments, key], value: null }),
      );
    }
    return [{ segments, value: typeof usual === 'boolean' ? usual : null }];
  };
  const patch = patchOfFields(
    fieldsOfPatch(createMergePatch(before, after)).flatMap(narrow),
  );
  return withItemEdits(patch, before, root);
}
