import type { JsonPrimitive } from '@backstage/types';
import { Scalar } from 'yaml';

function meaning(
  value: JsonPrimitive,
  words: string,
): [string, JsonPrimitive][] {
  return words.split(' ').map(word => [word, value]);
}

const WORDS = new Map([
  ...meaning(true, 'y Y yes Yes YES true True TRUE on On ON'),
  ...meaning(false, 'n N no No NO false False FALSE off Off OFF'),
  ...meaning(null, ' ~ null Null NULL'),
  ...meaning(Infinity, '.inf .Inf .INF +.inf +.Inf +.INF'),
  ...meaning(-Infinity, '-.inf -.Inf -.INF'),
  ...meaning(NaN, '.nan .NaN .NAN'),
]);

const INTEGER = /^([-+]?)(0b[01]+|0o?[0-7]+|0x[\da-f]+|\d)$/i;
const DECIMAL = /^[-+]?(?:\.\d+|\d+(?:\.\d*)?)(?:e[-+]?\d+)?$/i;
// After a leading point, an underscore counts only between digits.
const STRAY_UNDERSCORE = /\D_|_(?!\d)/;
const GUESSED_TAG = /^tag:yaml\.org,2002:(?:bool|int|float|null)$/;

function toNumber(source: string): number | undefined {
  if (source.startsWith('.') && STRAY_UNDERSCORE.test(source)) {
    return undefined;
  }
  // A binary number may have its sign after the prefix.
  const text = source
    .replace(/_/g, '')
    .replace(/^0b([-+])/, (_, sign) => `${sign}0b`);
  const [, sign, digits] = text.match(INTEGER) ?? [];
  if (digits) {
    const size = BigInt(digits.replace(/^0(?=\d)/, '0o'));
    const value = sign === '-' ? -size : size;
    const fitted = sign ? BigInt.asIntN(64, value) : BigInt.asUintN(64, value);
    if (fitted === value) {
      return Number(value);
    }
  }
  return DECIMAL.test(text) && Number.isFinite(Number(text))
    ? Number(text)
    : undefined;
}

/**
 * What Kubernetes makes of a scalar that was parsed as text. Unlike in YAML 1.2,
 * more words are booleans, a leading zero means octal, and numbers may hold
 * underscores. Unlike in YAML 1.1, `12:30` and dates stay text.
 */
export function kubernetesValue({ value, type, tag }: Scalar): JsonPrimitive {
  const source = String(value ?? '');
  if (tag ? !GUESSED_TAG.test(tag) : type !== Scalar.PLAIN) {
    return source;
  }
  const word = WORDS.get(source);
  if (word !== undefined) {
    return word;
  }
  return (/^[-+.\d]/.test(source) ? toNumber(source) : undefined) ?? source;
}

/** Keys are guessed at like values, and then turned back into text. */
export function kubernetesKey(key: Scalar): string {
  return String(kubernetesValue(key));
}
