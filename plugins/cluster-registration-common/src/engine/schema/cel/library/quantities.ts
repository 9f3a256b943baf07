import { type CelFunc, type CelValue, celFunc } from '@bufbuild/cel';
import { INT, MAP, Opaque } from '../Opaque';
import { spend } from '../steps';

type Quantity = {
  nanos: bigint;
  /** Kubernetes takes `1000m` and `1.5Gi` for fractions, whatever they come to. */
  whole: boolean;
};

export const QUANTITY = new Opaque<Quantity>('quantity', ({ nanos }) => nanos);

const FORM =
  /^([+-]?)(\d*)(?:\.(\d*))?(?:([KMGTPE])i|([numkMGTPE])|[eE]([+-]?\d+))?$/;
const power = (base: number, exponent: number): bigint =>
  BigInt(base) ** BigInt(exponent);
const ONE = BigInt(1e9);
const MAX = BigInt('0x7fffffffffffffff') * ONE;

function parse(text: string): Quantity | undefined {
  const match = FORM.exec(text);
  if (!match || !text) {
    return undefined;
  }
  const [, sign, units, fraction = '', binary, decimal, exponent] = match;
  const tens = decimal ? 3 * ('num kMGTPE'.indexOf(decimal) - 3) : exponent;
  const scale = Number(tens ?? 0) - fraction.length;
  spend(Math.abs(scale) + text.length);

  const twos = binary ? 10 * ('KMGTPE'.indexOf(binary) + 1) : 0;
  const digits = BigInt(units + fraction) * power(2, twos);
  const divisor = power(10, Math.max(-scale - 9, 0));
  // What is finer than a nano is rounded up.
  const size =
    (digits * power(10, Math.max(scale + 9, 0)) + divisor - BigInt(1)) /
    divisor;
  const capped = binary && size > MAX ? MAX : size;
  return { nanos: sign === '-' ? -capped : capped, whole: scale >= 0 };
}

function sum(quantity: Quantity, other: CelValue, sign: number): CelValue {
  const { nanos, whole } =
    typeof other === 'bigint'
      ? { nanos: other * ONE, whole: true }
      : QUANTITY.unwrap(other);
  return QUANTITY.wrap({
    nanos: quantity.nanos + nanos * BigInt(sign),
    whole: quantity.whole && whole,
  });
}

function isInteger({ nanos, whole }: Quantity): boolean {
  return whole && nanos <= MAX && nanos >= -MAX;
}

const signOf = ({ nanos }: Quantity): bigint =>
  BigInt(Math.sign(Number(nanos)));

export const quantities = (): CelFunc[] => [
  ...QUANTITY.readers(['quantity', 'isQuantity'], parse),
  celFunc('sign', [MAP], INT, value => signOf(QUANTITY.unwrap(value))),
  ...QUANTITY.methods({
    add: (quantity, other: CelValue) => sum(quantity, other, 1),
    sub: (quantity, other: CelValue) => sum(quantity, other, -1),
    sign: signOf,
    isInteger,
    asApproximateFloat: ({ nanos }) => Number(`${nanos}e-9`),
    asInteger(quantity) {
      if (!isInteger(quantity)) {
        throw new Error('the quantity is not an integer');
      }
      return quantity.nanos / ONE;
    },
  }),
];
