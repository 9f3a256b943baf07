function encodingOf([first, second]: Uint8Array): string {
  if ((first === 0xff && second === 0xfe) || (first > 0 && second === 0)) {
    return 'utf-16le';
  }
  if ((first === 0xfe && second === 0xff) || (first === 0 && second > 0)) {
    return 'utf-16be';
  }
  return 'utf-8';
}

/**
 * The text of a file in UTF-8 or UTF-16, without its byte order mark.
 * Returns nothing for any other encoding, as guessing would alter the text.
 *
 * @public
 */
export function decodeText(bytes: Uint8Array): string | undefined {
  try {
    return new TextDecoder(encodingOf(bytes), { fatal: true }).decode(bytes);
  } catch {
    return undefined;
  }
}
