/**
 * A copy for keeping. What `JSON.parse` makes shares its layout with its like,
 * while objects that were built key by key can each get a layout of their own.
 */
export function compact<T extends object>(value: T): T {
  let exact = true;
  const text = JSON.stringify(value, (_, each) => {
    // YAML has .inf and .nan, which JSON would turn into null.
    exact &&= typeof each !== 'number' || Number.isFinite(each);
    return each;
  });
  return exact ? JSON.parse(text) : value;
}
