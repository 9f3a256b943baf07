/** As the string method of this name, which older browsers lack. */
export function toWellFormed(text: string): string {
  return text.replace(/\p{Surrogate}/gu, '\ufffd');
}

/** Half a character cannot be stored as UTF-8. */
export function isWellFormed(text: string): boolean {
  return toWellFormed(text) === text;
}
