import type { Misreading } from './JsonBuilder';

// Kubernetes' YAML reader refuses control characters, and ends a line, and so a
// comment, at the Unicode line separators. Its JSON reader takes most of them.
const STRAY = /[^\P{Cc}\t\n]|[\u2028\u2029\ufffe\uffff]/u;
const STRAY_IN_JSON = /[^\P{Cc}\t\n\u007f-\u009f]/u;

function nameOf(character: string): string {
  return `U+${character.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0')}`;
}

/** The first invisible character that changes how Kubernetes reads the text. */
export function findStrayCharacter(text: string): Misreading | undefined {
  const stray = (/^\s*{\s*"/.test(text) ? STRAY_IN_JSON : STRAY).exec(text);
  return stray
    ? {
        offset: stray.index,
        message: `Kubernetes cannot read the invisible character ${nameOf(stray[0])}.`,
        hint: 'Remove it, or write it as an escape between double quotes.',
      }
    : undefined;
}
