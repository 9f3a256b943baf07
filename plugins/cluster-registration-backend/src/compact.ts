import { LRUCache } from 'lru-cache';

// Larger parts seldom repeat.
const MAX_SHARED_LENGTH = 600;

// By their JSON. What many resources have in common stays in, and what is unique passes through.
const shared = new LRUCache<string, object | string>({ max: 4_000 });

function share(value: unknown): unknown {
  if (!value || (typeof value !== 'object' && typeof value !== 'string')) {
    return value;
  }
  const json = JSON.stringify(value);
  const known = shared.get(json);
  if (known) {
    return known;
  }
  if (typeof value === 'object') {
    const parts = value as Record<string, unknown>;
    for (const key of Object.keys(parts)) {
      parts[key] = share(parts[key]);
    }
    // A write to one resource would otherwise show in others.
    Object.freeze(value);
  }
  if (json.length <= MAX_SHARED_LENGTH) {
    shared.set(json, value);
  }
  return value;
}

/**
 * A frozen copy for keeping, which shares its equal parts with other such
 * copies. What `JSON.parse` makes also shares its layout with its like, while
 * objects that were built key by key can each get a layout of their own.
 */
export function compact<T extends object>(value: T): T {
  return share(JSON.parse(JSON.stringify(value))) as T;
}
