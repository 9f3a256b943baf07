/** Puts `edge-2` before `edge-10`. */
export const compareText: (a: string, b: string) => number = new Intl.Collator(
  'en',
  { numeric: true },
).compare;
