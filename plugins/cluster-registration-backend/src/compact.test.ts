import { compact } from './compact';

it('shares equal parts between copies, and lets nobody write to them', () => {
  const resource = name =>
    JSON.parse(
      `{"name":"${name}","spec":{"list":[1,null,"1"],"__proto__":{"a":true}}}`,
    );
  const [first, second] = ['a', 'b'].map(name => compact(resource(name)));

  expect(JSON.stringify(second)).toBe(JSON.stringify(resource('b')));
  expect(second.spec).toBe(first.spec);
  expect(() => first.spec.list.push(2)).toThrow();
});
