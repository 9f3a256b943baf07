import {
  applyChange,
  draftChange,
  plainProfile,
  seenIn,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { conflictsOf, keepEdits } from './keepEdits';
import { patchBetween } from './patchBetween';

const text = { type: 'string' };
const item = {
  type: 'object',
  properties: { name: text, size: { type: 'integer', default: 1 } },
};
const pools = {
  type: 'array',
  items: item,
  'x-kubernetes-list-type': 'map',
  'x-kubernetes-list-map-keys': ['name'],
};
const properties = {
  pools,
  rules: { type: 'array', items: item },
  order: { type: 'array', items: text },
  workers: { type: 'object', minProperties: 1, properties: { pools } },
  size: item.properties.size,
};
const schema = {
  type: 'object',
  properties: { spec: { type: 'object', properties } },
};
const type = { group: 'x.org', version: 'v1', kind: 'X', plural: 'xs' };
const profile = plainProfile({ type, schema });

const manifestOf = spec => ({
  apiVersion: 'x.org/v1',
  kind: 'X',
  metadata: { name: 'x' },
  spec,
});
const draftOf = (manifest, patch) =>
  draftChange(
    { ref: { name: 'x' }, manifest, live: 'absent', owners: [] },
    patch,
    { profile, target: { id: 't', grants: [] } },
  );

/** Edits `base` into `ours` as the form does, and then meets `theirs`. */
function meet(base, ours, theirs) {
  const patch = patchBetween(manifestOf(base), manifestOf(ours), schema);
  const seen = seenIn(draftOf(manifestOf(base), patch).changes);
  const latest = manifestOf(theirs);
  const edits = { latest, patch, seen, draft: draftOf(latest, patch) };
  const conflict = conflictsOf(edits).length > 0;
  const kept = conflict ? keepEdits(edits, schema) : { patch, leftOut: [] };
  return {
    conflict,
    spec: applyChange(latest, kept.patch, schema).spec,
    leftOut: kept.leftOut.map(({ path, hint }) => `${path}: ${hint}`),
  };
}

/** From such as "a b2": a, and b of size 2. */
const list = words =>
  words.split(' ').map(([name, size]) => ({
    name,
    ...(size && { size: Number(size) }),
  }));

it.each([
  ['a b', 'a2 b', 'a b3 c', false, 'a2 b3 c', []],
  ['a b', 'b', 'a b3 c', false, 'b3 c', []],
  ['a b', 'a b d', 'c a b', false, 'c a b d', []],
  ['a b', 'a2 b', 'a3 b c', true, 'a2 b c', []],
  ['a b', 'b', 'a3 b c', true, 'b c', []],
  ['a b', 'a2 b4', 'b', true, 'b4', ['spec.pools.a: Yours was {"size":2}.']],
  ['a b', 'd b', 'a b3 c', true, 'd b3 c', []],
  ['a b', 'd b2', 'a b3 c', true, 'b2 c d', []],
  ['a b', 'a1 b2', 'a3 b', true, 'a3 b2', []],
])(
  'keyed items: %s, edited into %s, meets %s',
  (base, ours, theirs, conflict, merged, leftOut) => {
    expect(
      meet(...[base, ours, theirs].map(each => ({ pools: list(each) }))),
    ).toEqual({ conflict, spec: { pools: list(merged) }, leftOut });
  },
);

it.each([
  ['a b', 'a2 b', 'a b3 c', 'a2 b3 c', []],
  ['a b', 'a b d', 'a b c', 'a b c d', []],
  ['a b c', 'b c', 'a b d c', 'b d c', []],
  ['a', 'a2', 'a3', 'a3', ['spec.rules: Yours was [{"name":"a","size":2}].']],
])(
  'items without keys: %s, edited into %s, conflicts with %s',
  (base, ours, theirs, merged, leftOut) => {
    expect(
      meet(...[base, ours, theirs].map(each => ({ rules: list(each) }))),
    ).toEqual({ conflict: true, spec: { rules: list(merged) }, leftOut });
  },
);

it('keeps their new item when the last of ours went, with or without its parent', () => {
  const [one, two, left] = ['a', 'a b', 'b'].map(each => ({
    pools: list(each),
  }));
  expect(meet(one, {}, two).spec).toEqual(left);
  expect(meet({ workers: one }, {}, { workers: two }).spec).toEqual({
    workers: left,
  });
});

it('gives a list whole while its items cannot be told apart', () => {
  const before = manifestOf({ pools: list('a') });
  for (const typed of [[{ name: 'a' }, {}], list('a a')]) {
    expect(patchBetween(before, manifestOf({ pools: typed }), schema)).toEqual({
      spec: { pools: typed },
    });
  }
});
