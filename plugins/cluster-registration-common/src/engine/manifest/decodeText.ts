import {
  getBOMEncoding,
  isomorphicDecode,
} from '@exodus/bytes/encoding-lite.js';

/**
 * The text of a file as kubectl reads it: UTF-8, unless a byte order mark says
 * UTF-16. Nothing if it is not valid in that encoding, or holds a NUL, which no
 * YAML does and which is what other wide encodings decode to.
 */
export function decodeText(bytes: Uint8Array): string | undefined {
  try {
    const text = new TextDecoder(getBOMEncoding(bytes) ?? 'utf-8', {
      fatal: true,
    }).decode(bytes);
    return text.includes('\0') ? undefined : text;
  } catch {
    return undefined;
  }
}

/** Enough to search a file for ASCII words, whatever its encoding. */
export function roughText(bytes: Uint8Array): string {
  return isomorphicDecode(bytes).replaceAll('\0', '');
}
