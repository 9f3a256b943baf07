import type { JsonObject, JsonValue } from '@backstage/types';
import { parsePath } from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { useRef } from 'react';
import { getAt, setAt } from './setAt';

/**
 * For a choice that takes other answers out of the file: they come back when it is undone.
 *
 * @returns a function from the values before and after a choice, to the latter with what was set aside
 */
export function useSetAside(): (
  before: JsonObject,
  after: JsonObject,
  paths: { all: readonly string[]; wanted: readonly string[] },
) => JsonObject {
  const aside = useRef(new Map<string, JsonValue>()).current;
  return (before, after, { all, wanted }) => {
    for (const path of all) {
      const value = getAt(before, parsePath(path));
      if (value !== undefined && !wanted.includes(path)) {
        aside.set(path, value);
      }
    }
    return wanted.reduce((result, path) => {
      const value = aside.get(path);
      aside.delete(path);
      return value === undefined || getAt(before, parsePath(path)) !== undefined
        ? result
        : setAt(result, parsePath(path), value);
    }, after);
  };
}
