import { mergeOverPreset } from './mergeOverPreset';

it('keeps a null only where it is a value and removes nothing', () => {
  const nullable = { type: 'string', nullable: true };
  const schema = {
    properties: {
      plain: { type: 'string' },
      preset: nullable,
      own: nullable,
      values: { 'x-kubernetes-preserve-unknown-fields': true },
    },
  };
  const patch = {
    plain: null,
    preset: null,
    own: null,
    values: { a: { b: null } },
  };
  expect(
    mergeOverPreset({ preset: 'x', values: { c: 0 } }, patch, schema),
  ).toEqual({
    own: null,
    values: { c: 0, a: { b: null } },
  });
});
