import fc from 'fast-check';
import { cloneDeep, get, set } from 'lodash';
import { description } from './checkExchange';

// JSON.stringify cannot write these, so a marker stands in until the text is made.
const RAW = {
  deepList: `${'['.repeat(5000)}${']'.repeat(5000)}`,
  deepObject: `${'{"a":'.repeat(5000)}1${'}'.repeat(5000)}`,
  almostTooDeep: `${'{"a":'.repeat(90)}1${'}'.repeat(90)}`,
  infinity: '1e999',
  longNumber: '1234567890123456789',
  prototype: '{"__proto__":{"a":1},"constructor":{"prototype":1}}',
  noMethods: '{"toString":1,"valueOf":1,"length":-1,"toJSON":1}',
};

const awkwardText = fc.oneof(
  fc.constantFrom(
    ...['', ' ', '.', '..', '../..', '/', '%', '%2e%2e', '?', '#', '*', '_'],
    ...['\ud800', 'a\udc00', '\0', '\n', '\u2028', '\ufeff', '😀', '["\\q"]'],
    ...['__proto__', 'constructor', 'toString', 'length', '0', '-1', 'null'],
    ...['a:b/c', 'a/b/c/d', '999.1.1', '10.31.103.300', 'x'.repeat(300)],
  ),
  fc.string({ unit: 'binary', maxLength: 8 }),
);

const awkward = fc.oneof(
  awkwardText,
  fc.constantFrom(null, true, 0, -1, 1.5, 2 ** 31, [], {}, [null], [[]], [{}]),
  fc.constantFrom(...Object.keys(RAW).map(name => `<raw ${name}>`)),
  fc.dictionary(awkwardText, fc.jsonValue({ maxDepth: 1 }), { maxKeys: 2 }),
);

const resolve = node =>
  node.$ref
    ? node.$ref
        .split('/')
        .slice(1)
        .reduce((at, key) => at[key], description)
    : node;

/** Values of the described type. Those of `known` get a request past the first checks. */
function described(node, known, name?) {
  const schema = resolve(node);
  if (known[name]) {
    return fc.constantFrom(...known[name]);
  }
  if (schema.enum) {
    return fc.constantFrom(...schema.enum);
  }
  if (schema.properties) {
    const fields = Object.entries(schema.properties).map(([key, child]) => [
      key,
      described(child, known, key),
    ]);
    return fc.record(Object.fromEntries(fields), {
      requiredKeys: schema.required ?? [],
    });
  }
  if (schema.items) {
    return fc.array(described(schema.items, known), { maxLength: 2 });
  }
  const plain = { boolean: fc.boolean(), integer: fc.nat(), number: fc.nat() };
  return (
    plain[schema.type] ?? (schema.type === 'string' ? awkwardText : awkward)
  );
}

const placesIn = (value, at = []) => [
  at,
  ...(typeof value === 'object' && value !== null
    ? Object.keys(value).flatMap(key => placesIn(value[key], [...at, key]))
    : []),
];

/** Puts something awkward in place of one value, or under a new key beside it. */
const spoiled = bodies =>
  fc
    .tuple(
      bodies,
      fc.noBias(fc.nat()),
      awkward,
      fc.option(awkwardText, { freq: 2 }),
    )
    .map(([body, choice, value, key]) => {
      const places = placesIn({ body }).slice(1);
      const place = places[choice % places.length];
      const parent = get({ body }, place.slice(0, -1));
      const beside = key !== null && place.length > 1 && !Array.isArray(parent);
      const path = beside ? [...place.slice(0, -1), key] : place;
      return set(cloneDeep({ body }), path, value).body;
    });

const encode = value => encodeURIComponent(String(value).toWellFormed());

function parameter({ name, in: place, schema }, known) {
  const text = fc
    .oneof(
      { arbitrary: described(schema.items ?? schema, known, name), weight: 5 },
      { arbitrary: awkwardText, weight: 1 },
    )
    .map(value => encode(typeof value === 'object' ? 'a' : value));
  if (place === 'path') {
    return text;
  }
  const key = fc.constantFrom('', '', '', '', '[]', '[toString]', '[0][a]');
  return fc
    .array(fc.tuple(key, text), { maxLength: 2 })
    .map(pairs => pairs.map(([suffix, value]) => `${name}${suffix}=${value}`));
}

/**
 * For each operation of the description, requests that are nearly right.
 *
 * @param known - right values, by the name of a field or parameter
 * @param examples - right bodies, by the name of their schema
 */
export function anyRequests(known, examples) {
  return Object.entries(description.paths).flatMap(([template, item]) =>
    Object.entries(item).map(([method, { parameters = [], requestBody }]) => {
      const all = parameters.map(resolve);
      const url = fc
        .tuple(...all.map(each => parameter(each, known)))
        .map(values => {
          const valueOf = name =>
            values[all.findIndex(each => each.name === name)];
          const query = values.filter(Array.isArray).flat().join('&');
          return `${template.replace(/{(\w+)}/g, (_, name) => valueOf(name))}?${query}`;
        });
      const schema = requestBody?.content['application/json'].schema;
      const right = examples[schema?.$ref?.split('/').pop()];
      const bodies =
        schema &&
        fc.oneof(
          described(schema, known),
          spoiled(described(schema, known)),
          ...(right
            ? [{ arbitrary: spoiled(fc.constantFrom(...right)), weight: 4 }]
            : []),
        );
      const body = bodies?.map(value =>
        JSON.stringify(value).replace(/"<raw (\w+)>"/g, (_, name) => RAW[name]),
      );
      return {
        operation: `${method.toUpperCase()} ${template}`,
        requests: fc.record({
          url,
          method: fc.constant(method),
          body: body ?? fc.constant(undefined),
        }),
      };
    }),
  );
}
