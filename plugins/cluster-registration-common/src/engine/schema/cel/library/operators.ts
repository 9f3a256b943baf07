import {
  type CelFunc,
  type CelList,
  type CelValue,
  celEnv,
  celFunc,
  celList,
  celListConcat,
  isCelError,
  isCelList,
  isCelMap,
} from '@bufbuild/cel';
import once from 'lodash/once';
import { quote } from '../../../findings/findings';
import { compilePattern } from '../../compilePattern';
import { BOOL, DYN, INT, LIST, MAP, STRING } from '../Opaque';

/** The lists whose order means nothing, each with the keys of its items. A set has none. */
export const UNORDERED = new WeakMap<CelList, string[]>();

const standardFuncs = once(() => celEnv().funcs);

/** Calls a function or operator of standard CEL. */
export function standard(name: string, ...args: CelValue[]): CelValue {
  const result = standardFuncs().find(name)?.call(0, undefined, args);
  if (result === undefined || isCelError(result)) {
    throw result ?? new Error(`no such overload: ${name}`);
  }
  return result;
}

export function equal(a: CelValue, b: CelValue | undefined): boolean {
  if (isCelList(a) && isCelList(b)) {
    const inPlace = (item: CelValue, at: number): boolean =>
      equal(item, b.get(at)) || (UNORDERED.has(a) && includes(b, item));
    return a.size === b.size && [...a].every(inPlace);
  }
  if (isCelMap(a) && isCelMap(b)) {
    return (
      a.size === b.size &&
      [...a].every(([key, item]) => equal(item, b.get(key)))
    );
  }
  return typeof a === 'string'
    ? a === b
    : b !== undefined && standard('_==_', a, b) === true;
}

export function includes(list: Iterable<CelValue>, item: CelValue): boolean {
  return [...list].some(each => equal(item, each));
}

/** Adding to a set or a keyed list merges: a newcomer takes the place of its namesake. */
function add(left: CelList, right: CelList): CelList {
  const keys = UNORDERED.get(left);
  if (!keys) {
    return celListConcat(left, right);
  }
  const identity = (item: CelValue): CelValue =>
    keys.length && isCelMap(item)
      ? celList(keys.map(key => item.get(key) ?? null))
      : item;
  const items = [...left];
  for (const item of right) {
    const at = items.findIndex(each => equal(identity(each), identity(item)));
    items[at < 0 ? items.length : at] = item;
  }
  const sum = celList(items);
  UNORDERED.set(sum, keys);
  return sum;
}

/** JavaScript reads blanks, hexadecimal and the empty text as numbers. */
function numberIn(type: string, form: RegExp): (text: string) => CelValue {
  return text => {
    if (!form.test(text)) {
      throw new Error(`${quote(text)} cannot be converted to ${type}`);
    }
    return standard(type, text);
  };
}

const DECIMAL = /^[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?$/i;

/** Where Kubernetes differs from the evaluator's standard library. */
export const operators = (): CelFunc[] => [
  celFunc('_==_', [DYN, DYN], BOOL, equal),
  celFunc('_!=_', [DYN, DYN], BOOL, (a, b) => !equal(a, b)),
  celFunc('_+_', [LIST, LIST], LIST, add),
  celFunc('@in', [STRING, MAP], BOOL, (key, map) => map.get(key) !== undefined),
  celFunc('int', [STRING], DYN, numberIn('int', /^[+-]?\d+$/)),
  celFunc('uint', [STRING], DYN, numberIn('uint', /^\d+$/)),
  celFunc('double', [STRING], DYN, numberIn('double', DECIMAL)),
  celFunc('timestamp', [INT], DYN, seconds =>
    standard('timestamp', seconds * BigInt(1000)),
  ),
  celFunc('matches', [STRING, STRING], BOOL, (text, pattern) =>
    compilePattern(pattern).test(text),
  ),
];
