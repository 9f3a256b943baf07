import type { JsonObject } from '@backstage/types';
import { isJsonObject } from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import isEqual from 'lodash/isEqual';
import mapValues from 'lodash/mapValues';
import type { SpecEditorProps } from './types';
import { useFormWrite } from './useFormWrite';

// Outside the component, which is gone while the name is edited on the step before.
const filledIn = new Map<string, JsonObject>();

/**
 * Keeps a field that was filled in from the name or the namespace in step with
 * them. What the person typed over it stays.
 *
 * @returns a function that gives the field's first value, when an answer brings the field in
 */
export function usePrefill(
  field: string,
  suggested: JsonObject,
  { spec, onChange, previous, context }: SpecEditorProps,
): () => JsonObject {
  const id = `${context.profile.id}/${field}`;
  useFormWrite(() => {
    const [last, value] = [filledIn.get(id), spec[field]];
    if (previous || !last || isEqual(last, suggested)) {
      return;
    }
    const followed = isJsonObject(value)
      ? mapValues(value, (each, key) =>
          each === last[key] ? suggested[key] : each,
        )
      : value;
    if (isEqual(followed, value)) {
      filledIn.set(id, suggested);
    } else {
      onChange({ ...spec, [field]: followed });
    }
  });
  return () => {
    filledIn.set(id, suggested);
    return suggested;
  };
}
