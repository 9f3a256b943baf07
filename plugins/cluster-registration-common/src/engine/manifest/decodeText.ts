/**
 * The encoding that a file's first bytes announce. As YAML starts with an ASCII
 * character, zeros tell it where there is no byte order mark.
 */
export function encodingOf(
  bytes: Uint8Array,
): 'utf-8' | 'utf-16le' | 'utf-16be' | 'utf-32' {
  const [first, second, third, fourth] = bytes;
  if ((first === 0 && second === 0) || (third === 0 && fourth === 0)) {
    return 'utf-32';
  }
  if ((first === 0xff && second === 0xfe) || (first > 0 && second === 0)) {
    return 'utf-16le';
  }
  if ((first === 0xfe && second === 0xff) || (first === 0 && second > 0)) {
    return 'utf-16be';
  }
  return 'utf-8';
}

/**
 * The text of a file in UTF-8 or UTF-16, without its byte order mark. Returns
 * nothing for other encodings, which Kubernetes does not read either.
 */
export function decodeText(bytes: Uint8Array): string | undefined {
  const encoding = encodingOf(bytes);
  try {
    return encoding === 'utf-32'
      ? undefined
      : new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    return undefined;
  }
}
