import type { JsonObject, JsonValue } from '@backstage/types';
import cloneDeep from 'lodash/cloneDeep';
import isEqual from 'lodash/isEqual';
import { isJsonObject, objectOf, own, setOwn } from '../manifest/json';

type Slot = {
  value: JsonValue | undefined;
  set(value: JsonValue, insert: boolean): void;
  remove(): void;
};

function slotAt(root: JsonObject, pointer: JsonValue | undefined): Slot {
  const missing = (): never => {
    throw new Error(`a JSON patch needs ${pointer}, which is not there`);
  };
  const keys = String(pointer)
    .split('/')
    .slice(1)
    .map(key => key.replaceAll('~1', '/').replaceAll('~0', '~'));
  const key = keys.pop() ?? missing();
  const parent = keys.reduce<JsonValue | undefined>(
    (value, each) =>
      Array.isArray(value)
        ? value.at(Number(each))
        : own(objectOf(value), each),
    root,
  );
  if (isJsonObject(parent)) {
    return {
      value: own(parent, key),
      set: value => setOwn(parent, key, value),
      remove: () =>
        void (Object.hasOwn(parent, key) ? delete parent[key] : missing()),
    };
  }
  if (!Array.isArray(parent)) {
    return missing();
  }
  const index = key === '-' ? parent.length : Number(key);
  const within = (length: number): number =>
    index < length && index >= -length ? (index + length) % length : missing();
  return {
    value: parent.at(index),
    set: (value, insert) =>
      void parent.splice(
        within(parent.length + Number(insert)),
        Number(!insert),
        value,
      ),
    remove: () => void parent.splice(within(parent.length), 1),
  };
}

/**
 * RFC 6902 as Kustomize has it, which the libraries for it do not: an absent
 * key can be replaced, and is tested or copied as null.
 */
export function applyJsonPatch(
  manifest: JsonObject,
  operations: JsonValue[],
): JsonObject {
  const result = cloneDeep(manifest);
  for (const { op, path, from, value = null } of operations.map(objectOf)) {
    if (op === 'remove') {
      slotAt(result, path).remove();
    } else if (op === 'test') {
      if (!isEqual(slotAt(result, path).value ?? null, value)) {
        throw new Error(`a JSON patch tests ${path} for another value`);
      }
    } else if (op === 'copy' || op === 'move') {
      const source = slotAt(result, from);
      if (op === 'move') {
        source.remove();
      }
      slotAt(result, path).set(cloneDeep(source.value ?? null), true);
    } else {
      slotAt(result, path).set(cloneDeep(value), op === 'add');
    }
  }
  return result;
}
