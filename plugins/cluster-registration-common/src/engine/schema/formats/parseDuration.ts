const SECOND = 1e9;
const HOUR = 3600 * SECOND;

/** Nanoseconds, the short names, and the word that may go on, as in "seconds". */
const UNITS: [number, string[], string][] = [
  [1, ['ns'], 'nano'],
  [1e3, ['us', 'µs', 'μs'], 'micro'],
  [1e6, ['ms'], 'milli'],
  [SECOND, ['s'], 'sec'],
  [60 * SECOND, ['m'], 'min'],
  [HOUR, ['h', 'hr'], 'hour'],
  [24 * HOUR, ['d'], 'day'],
  [7 * 24 * HOUR, ['w', 'wk'], 'week'],
];

const LONGEST = 128;
const GO_FORM = /^[+-]?(?:(?:\d+(?:\.\d*)?|\.\d+)(?:ns|[uµμm]?s|m|h))+$/;

/** The nanoseconds of `format: duration`: Go's `1h30m`, or else whatever reads like `3 days`. */
export function parseDuration(text: string): bigint | undefined {
  if (/^[+-]?0$/.test(text)) {
    return BigInt(0);
  }
  if (text.length > LONGEST) {
    return undefined;
  }
  const isGo = GO_FORM.test(text);
  const term = isGo ? /([\d.]+)([a-zµμ]+)/g : /(\d+)\s*([a-zµ]+)/g;
  const terms = [...text.toLowerCase().matchAll(term)].flatMap(
    ([, count, unit]) =>
      UNITS.filter(
        ([, names, word]) => names.includes(unit) || unit.startsWith(word),
      ).map(([size]) => BigInt(Math.round(Number(count) * size))),
  );
  const sign = BigInt(isGo && text.startsWith('-') ? -1 : 1);
  return terms.length ? sign * terms.reduce((a, b) => a + b) : undefined;
}
