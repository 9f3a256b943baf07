import {
  type CelFunc,
  type CelInput,
  type CelList,
  type CelMap,
  type CelValue,
  celFunc,
  celMethod,
  isCelList,
  isCelMap,
  isCelUint,
} from '@bufbuild/cel';
import { isReflectMessage } from '@bufbuild/protobuf/reflect';
import { BOOL, DYN, LIST, Opaque } from '../Opaque';

/** Holds one value or none. */
export const OPTIONAL = new Opaque<CelInput[]>('optional', content => content);

export function optional(value: CelInput | undefined): CelMap {
  return OPTIONAL.wrap(value === undefined ? [] : [value]);
}

function lookUp(holder: CelValue, key: CelValue): CelValue | undefined {
  if (OPTIONAL.is(holder)) {
    const [inner] = OPTIONAL.unwrap(holder) as CelValue[];
    return inner === undefined ? undefined : lookUp(inner, key);
  }
  if (isCelMap(holder)) {
    return holder.get(key as string);
  }
  if (isCelList(holder) && typeof key !== 'string') {
    return holder.get(Number(isCelUint(key) ? key.value : key));
  }
  throw new Error(`no such key: ${key}`);
}

function get(holder: CelValue, key: CelValue): CelValue {
  const value = lookUp(holder, key);
  if (OPTIONAL.is(holder)) {
    return optional(value);
  }
  if (value === undefined) {
    throw new Error(`no such key: ${key}`);
  }
  return value;
}

/** Kubernetes never takes a list or map of the object itself for a zero value. */
export const STORED = new WeakSet<CelList | CelMap>();

function isZero(value: CelValue): boolean {
  if (isCelList(value) || isCelMap(value)) {
    return value.size === 0 && !STORED.has(value);
  }
  if (isReflectMessage(value)) {
    return !value.fields.some(field => value.isSet(field));
  }
  return value instanceof Uint8Array
    ? value.length === 0
    : !(isCelUint(value) ? value.value : value);
}

function present(list: CelList): CelInput[] {
  return [...list].flatMap(item => OPTIONAL.unwrap(item));
}

export const optionals = (): CelFunc[] => [
  celFunc('__get', [DYN, DYN], DYN, get),
  celFunc('__has', [DYN, DYN], BOOL, (a, b) => lookUp(a, b) !== undefined),
  celMethod('__try', DYN, [DYN], DYN, function tryKey(key) {
    return optional(lookUp(this, key));
  }),
  celFunc('optional.of', [DYN], DYN, optional),
  celFunc('optional.none', [], DYN, () => optional(undefined)),
  celFunc('optional.ofNonZeroValue', [DYN], DYN, value =>
    optional(isZero(value) ? undefined : value),
  ),
  celFunc('optional.unwrap', [LIST], LIST, present),
  celMethod('unwrapOpt', LIST, [], LIST, function unwrapOpt() {
    return present(this);
  }),
  ...OPTIONAL.methods({
    hasValue: content => content.length > 0,
    value(content) {
      if (content.length === 0) {
        throw new Error('the optional has no value');
      }
      return content[0];
    },
  }),
];
