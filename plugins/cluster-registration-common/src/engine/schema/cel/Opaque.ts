import {
  type CelFunc,
  type CelInput,
  type CelListType,
  type CelMap,
  type CelMapType,
  type CelValue,
  CelScalar,
  celFunc,
  celMap,
  celMethod,
  isCelMap,
  listType,
  mapType,
} from '@bufbuild/cel';
import { quote } from '../../findings/findings';

// Their inferred types hold a private symbol, which no declaration file can name.
export const BOOL: typeof CelScalar.BOOL = CelScalar.BOOL;
export const DYN: typeof CelScalar.DYN = CelScalar.DYN;
export const INT: typeof CelScalar.INT = CelScalar.INT;
export const STRING: typeof CelScalar.STRING = CelScalar.STRING;
export const LIST: CelListType<typeof DYN> = listType(DYN);
export const MAP: CelMapType<typeof DYN, typeof DYN> = mapType(DYN, DYN);

type OpaqueMethod<T> = (self: T, ...args: never[]) => CelInput;

/**
 * A type that the evaluator does not have, such as a quantity. Its values travel
 * as maps of one entry, so they are equal when their identities are.
 */
export class Opaque<T> {
  private readonly contents = new WeakMap<CelMap, T>();

  constructor(
    private readonly name: string,
    private readonly identity: (content: T) => CelInput,
  ) {}

  wrap(content: T): CelMap {
    const value = celMap(new Map([[`@${this.name}`, this.identity(content)]]));
    this.contents.set(value, content);
    return value;
  }

  is(value: unknown): boolean {
    return isCelMap(value) && this.contents.has(value);
  }

  unwrap(value: CelValue): T {
    if (!this.is(value)) {
      throw new Error(`expected a value of the type ${this.name}`);
    }
    return this.contents.get(value as CelMap) as T;
  }

  /** Fails the rule where `parsed`, which was read from `text`, is nothing. */
  expect(parsed: T | undefined, text: string): T {
    if (parsed === undefined) {
      throw new Error(`${quote(text)} is not a valid ${this.name}`);
    }
    return parsed;
  }

  /** A function that reads one from text, and one that says whether it could. */
  readers(
    [read, test]: [string, string],
    parse: (text: string) => T | undefined,
  ): CelFunc[] {
    return [
      celFunc(read, [STRING], DYN, text =>
        this.wrap(this.expect(parse(text), text)),
      ),
      celFunc(test, [STRING], BOOL, text => parse(text) !== undefined),
    ];
  }

  methods(methods: Record<string, OpaqueMethod<T>>): CelFunc[] {
    const unwrap = (value: CelValue): T => this.unwrap(value);
    return Object.entries(methods).map(([name, method]) =>
      celMethod(
        name,
        MAP,
        Array<typeof DYN>(method.length - 1).fill(DYN),
        DYN,
        function call(...args) {
          return method(unwrap(this), ...(args as never[]));
        },
      ),
    );
  }
}
