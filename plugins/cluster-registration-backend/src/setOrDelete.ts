/** Keeps no key for an empty list, so that what is gone does not pile up. */
export function setOrDelete<K, T>(map: Map<K, T[]>, key: K, items: T[]): void {
  if (items.length) {
    map.set(key, items);
  } else {
    map.delete(key);
  }
}
