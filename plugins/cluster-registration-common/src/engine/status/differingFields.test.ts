import { differingFields } from './differingFields';

it.each([
  [{ a: { b: 1, c: 1 } }, { a: { b: 2, c: 1 } }, ['spec.a.b'], ['spec.a.b']],
  [
    { labels: { 'a/b': 'c' } },
    {},
    ['spec.labels["a/b"]'],
    ['spec.labels["a/b"]'],
  ],
  [{ list: [1, 2] }, { list: [1] }, ['spec.list'], ['spec.list']],
  [{ list: [{ a: 1 }] }, { list: [{ a: 1, b: 2 }] }, ['spec.list[0].b'], []],
  [{}, { added: { on: true, off: false } }, ['spec.added.on'], []],
  [{ a: false, b: [] }, {}, ['spec.a', 'spec.b'], []],
  [{ a: {} }, { crossplane: { resourceRefs: [{ name: 'a' }] } }, [], []],
  [{ patched: { a: 1 } }, { patched: { a: 2 } }, [], []],
])('compares %j in Git with %j', (spec, live, ifExact, otherwise) => {
  const input = {
    desired: { spec, ignored: ['spec.patched'] },
    live: { spec: live },
  };
  expect(differingFields(input, { exactSpec: true })).toEqual(ifExact);
  expect(differingFields(input, {})).toEqual(otherwise);
});
