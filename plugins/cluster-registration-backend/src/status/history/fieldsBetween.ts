import type { JsonObject, JsonValue } from '@backstage/types';
import {
  type FieldChange,
  type Manifest,
  createMergePatch,
  fieldsOfPatch,
  formatPath,
  valueAt,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { omit } from 'lodash';

const MAX_VALUE_LENGTH = 1000;

function content(manifest: Manifest): JsonObject {
  return omit(
    manifest,
    'kind',
    'metadata.name',
    'metadata.namespace',
  ) as JsonObject;
}

function shortened(value: JsonValue | undefined): JsonValue | undefined {
  const text =
    typeof value === 'string' ? value : (JSON.stringify(value) ?? '');
  return text.length > MAX_VALUE_LENGTH
    ? `${text.slice(0, MAX_VALUE_LENGTH)}…`
    : value;
}

function patchedFields(before: JsonObject, after: JsonObject): FieldChange[] {
  return fieldsOfPatch(createMergePatch(before, after)).map(({ segments }) => ({
    path: formatPath(segments),
    from: valueAt(before, segments),
    to: valueAt(after, segments),
  }));
}

/** What a commit changed by itself: a merge is not the author of what either side brought along. */
export function fieldsBetween(
  parents: Manifest[],
  after: Manifest,
): FieldChange[] {
  const befores = parents.length
    ? parents.map(content)
    : [
        {
          apiVersion: after.apiVersion,
          metadata: {},
          ...(after.spec && { spec: {} }),
        },
      ];
  const [first, ...others] = befores.map(before =>
    patchedFields(before, content(after)),
  );
  const alsoChanged = others.map(
    fields => new Set(fields.map(({ path }) => path)),
  );
  return first
    .filter(({ path }) => alsoChanged.every(paths => paths.has(path)))
    .map(({ path, from, to }) => ({
      path,
      from: shortened(from),
      to: shortened(to),
    }));
}
