import { applyMergePatch, createMergePatch } from './json';

it('makes a patch that gives the result back', () => {
  const base = { a: { b: 1, c: 2 }, d: [1, 2], e: 1 };
  const result = { a: { b: 1 }, d: [2], e: 1, f: false };
  const patch = createMergePatch(base, result);
  expect(patch).toEqual({ a: { c: null }, d: [2], f: false });
  expect(applyMergePatch(base, patch)).toEqual(result);
});

it('takes __proto__ and constructor for keys', () => {
  const text = '{"__proto__":{"a":1},"constructor":{"b":2}}';
  const merged = applyMergePatch({}, JSON.parse(text));
  expect(JSON.stringify(merged)).toBe(text);
  expect(merged.a).toBeUndefined();
});
