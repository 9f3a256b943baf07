import { childSchema } from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import fc from 'fast-check';

const JUNK = [
  null,
  '',
  'a',
  'A b',
  '1',
  '10%',
  '1h',
  0,
  -1,
  1.5,
  70000,
  true,
  false,
  [],
  ['a'],
  {},
  { a: 'b' },
];

function* holders(value, schema) {
  if (value && typeof value === 'object') {
    yield [value, schema];
    for (const key of Object.keys(value)) {
      yield* holders(
        value[key],
        schema.items ?? childSchema(schema, key) ?? {},
      );
    }
  }
}

/** A value that mostly fits a schema node. */
function plausible(schema, pick) {
  if (schema.enum) return pick(schema.enum);
  if (schema.items) return [plausible(schema.items, pick)];
  if (schema.properties) {
    const keys = [
      ...(schema.required ?? []),
      pick(Object.keys(schema.properties)),
    ];
    return Object.fromEntries(
      keys.map(key => [key, plausible(childSchema(schema, key) ?? {}, pick)]),
    );
  }
  const type = schema.type === 'integer' ? 'number' : schema.type;
  return pick(JUNK.filter(each => !type || typeof each === type));
}

/** Copies of a manifest, each with a field or two of its spec removed, spoilt, doubled or added. */
export function mutate(manifest, schema, count) {
  const dice = fc.array(fc.nat(), { minLength: 97, maxLength: 97 });
  return fc
    .sample(dice, { seed: 7, numRuns: count, unbiased: true })
    .map(rolls => {
      let turn = 0;
      const pick = list =>
        JSON.parse(
          JSON.stringify(
            list[rolls[turn++ % rolls.length] % list.length] ?? null,
          ),
        );
      const copy = JSON.parse(JSON.stringify(manifest));
      for (let edits = pick([1, 2]); edits > 0; edits--) {
        const all = [...holders(copy.spec, schema.properties.spec)];
        const [holder, node] = all[pick([...all.keys()])];
        const key = pick(Object.keys(holder)) ?? 'a';
        const how = pick(['remove', 'spoil', 'add', 'add']);
        if (Array.isArray(holder)) {
          const item = how === 'add' ? pick(holder) : pick(JUNK);
          holder.splice(
            0,
            how === 'add' ? 0 : 1,
            ...(how === 'remove' ? [] : [item]),
          );
        } else if (how === 'remove') {
          delete holder[key];
        } else if (how === 'spoil') {
          holder[key] = pick(JUNK);
        } else {
          const added = pick(Object.keys(node.properties ?? {})) ?? 'a.b/c';
          holder[added] = plausible(childSchema(node, added) ?? {}, pick);
        }
      }
      return copy;
    });
}
