import {
  type CelFunc,
  type CelInput,
  type CelList,
  type CelMap,
  type CelValue,
  celFunc,
  isCelList,
} from '@bufbuild/cel';
import findLastIndex from 'lodash/findLastIndex';
import { BOOL, DYN, INT, LIST, MAP } from '../Opaque';
import { spend } from '../steps';
import { methodsOf } from './methodsOf';
import { equal, includes, standard } from './operators';
import { optional } from './optionals';

function compare(a: CelValue, b: CelValue): number {
  return Number(standard('_>_', a, b)) - Number(standard('_<_', a, b));
}

function extreme(list: CelList, sign: number): CelValue {
  if (list.size === 0) {
    throw new Error('an empty list has no least or greatest item');
  }
  return [...list].reduce((a, b) => (compare(b, a) * sign > 0 ? b : a));
}

function flatten(list: CelList, depth: bigint): CelValue[] {
  return [...list].flatMap(item =>
    isCelList(item) && depth > 0 ? flatten(item, depth - BigInt(1)) : [item],
  );
}

function slice(list: CelList, start: bigint, end: bigint): CelValue[] {
  if (start < 0 || start > end || end > list.size) {
    throw new Error(`cannot slice from ${start} to ${end}`);
  }
  return [...list].slice(Number(start), Number(end));
}

function merge(maps: CelList): CelInput {
  const entries = ([...maps] as CelMap[]).flatMap(map => [...map]);
  const merged = new Map(entries);
  if (merged.size < entries.length) {
    throw new Error('a key comes twice');
  }
  return merged;
}

function containsAll(a: CelList, b: CelList): boolean {
  spend(a.size * b.size);
  return [...b].every(item => includes(a, item));
}

export const lists = (): CelFunc[] => [
  ...methodsOf<CelList>(LIST, {
    distinct(list) {
      spend(list.size ** 2);
      return [...list].filter(
        (item, at, all) => !includes(all.slice(0, at), item),
      );
    },
    first: list => optional(list.get(0)),
    flatten: list => flatten(list, BigInt(1)),
    indexOf: (list, item: CelValue) =>
      BigInt([...list].findIndex(each => equal(item, each))),
    isSorted: list =>
      [...list].every(
        (item, at, all) => !at || compare(all[at - 1], item) <= 0,
      ),
    last: list => optional([...list].pop()),
    lastIndexOf: (list, item: CelValue) =>
      BigInt(findLastIndex([...list], each => equal(item, each))),
    max: list => extreme(list, 1),
    min: list => extreme(list, -1),
    reverse: list => [...list].reverse(),
    slice,
    sort: list => [...list].sort(compare),
    sum: list =>
      list.size ? [...list].reduce((a, b) => standard('_+_', a, b)) : BigInt(0),
  }),
  ...methodsOf<CelList>(LIST, { flatten }),
  celFunc('lists.range', [INT], LIST, count => {
    spend(Number(count));
    return Array.from({ length: Number(count) }, (_, at) => BigInt(at));
  }),
  celFunc('sets.contains', [LIST, LIST], BOOL, containsAll),
  celFunc(
    'sets.equivalent',
    [LIST, LIST],
    BOOL,
    (a, b) => containsAll(a, b) && containsAll(b, a),
  ),
  celFunc('sets.intersects', [LIST, LIST], BOOL, (a, b) => {
    spend(a.size * b.size);
    return [...b].some(item => includes(a, item));
  }),
  // What the macros expand to.
  celFunc('__pairs', [LIST], LIST, list =>
    [...list].map((item, at) => [BigInt(at), item]),
  ),
  celFunc('__pairs', [MAP], LIST, map => [...map]),
  celFunc('__merge', [LIST], DYN, merge),
  celFunc('__sortByKey', [LIST], LIST, pairs =>
    ([...pairs] as CelList[])
      .map(pair => [...pair])
      .sort(([a], [b]) => compare(a, b))
      .map(([, item]) => item),
  ),
];
