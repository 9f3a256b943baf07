/** With line feeds, and without byte order marks, which joined files have at the start of a line. */
export function normalize(raw: string): string {
  return raw.replace(/\r\n?/g, '\n').replace(/^\ufeff/gm, '');
}
