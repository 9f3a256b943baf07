import type { JsonObject } from '@backstage/types';
import {
  type PatchField,
  type Schema,
  fieldSchema,
  fieldsOfPatch,
  patchOfFields,
  valueOfText,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { refusalError, usageError } from '../CliError';

/** Without a value, the field is removed. */
export type Edit = { path: string; text?: string };

const COMPONENTS = 'components';
const NEXT_KEY = /^(?:\["([^"]*)"\]|([^.[\]]+))(?:\.(?=.)|(?=\[")|$)/;

/** The keys of a map of texts can hold dots, so all that follows its name is one key. */
function locate(
  path: string,
  root: Schema,
): { segments: string[]; schema: Schema } {
  const segments = /^(?:spec|metadata)(?:$|[.[])/.test(path) ? [] : ['spec'];
  for (let rest = path; ;) {
    const found = fieldSchema(root, segments);
    if ('problem' in found) {
      throw refusalError([found.problem]);
    }
    if (!rest && segments.length > 1) {
      return { segments, schema: found.schema };
    }
    const values = found.schema.additionalProperties;
    const isLast =
      typeof values === 'object' &&
      values.type !== 'object' &&
      !rest.startsWith('["');
    const [whole, quoted, plain] =
      (isLast ? [rest, rest] : rest.match(NEXT_KEY)) ?? [];
    if (!whole) {
      throw usageError(
        `${JSON.stringify(path)} does not name a field. Write it like platform.security.kyverno. An item of a keyed list is named by its key, like machinePools.main.quantity. Any other list is replaced whole.`,
      );
    }
    segments.push(quoted ?? plain);
    rest = rest.slice(whole.length);
  }
}

/** The merge patch for the edits on a command line. */
export function parseEdits(edits: Edit[], root: Schema): JsonObject {
  const fields = edits.flatMap(({ path, text }): PatchField[] => {
    if (
      path.startsWith(`${COMPONENTS}.`) &&
      !root.properties?.spec?.properties?.[COMPONENTS]
    ) {
      // The portal knows each cluster's catalogue, and says if there is no such component.
      const value = valueOfText(text ?? 'false', { type: 'boolean' });
      return [
        { segments: [COMPONENTS, path.slice(COMPONENTS.length + 1)], value },
      ];
    }
    const { segments, schema } = locate(path, root);
    const value = text === undefined ? null : valueOfText(text, schema);
    return fieldsOfPatch(patchOfFields([{ segments, value }]));
  });
  const patch = patchOfFields(fields);
  if (fieldsOfPatch(patch).length < fields.length) {
    throw usageError(
      'Two of the edits name the same field, or one that lies inside the other.',
    );
  }
  return patch;
}
