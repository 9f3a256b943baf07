import type { Misreading } from './JsonBuilder';

// Kubernetes' YAML reader refuses control characters, and ends a line, and so a
// comment, at the Unicode line separators. Its JSON reader takes most of them.
const IN_YAML = {
  control: /[^\P{Cc}\t\n\r\x85]/u,
  any: /[^\P{Cc}\t\n\r]|[\u2028\u2029\ufffe\uffff]/u,
};
const IN_JSON = /[^\P{Cc}\t\n\r\x7f-\x9f]/u;

/**
 * The first invisible character that changes how Kubernetes reads the text.
 *
 * @param sort - `control` passes over the line separators and the noncharacters
 */
export function findStrayCharacter(
  text: string,
  sort: keyof typeof IN_YAML = 'any',
): Misreading | undefined {
  const stray = (/^\s*{\s*"/.test(text) ? IN_JSON : IN_YAML[sort]).exec(text);
  if (!stray) {
    return undefined;
  }
  const code = stray[0].charCodeAt(0).toString(16).toUpperCase();
  return {
    offset: stray.index,
    message: `Kubernetes cannot read the invisible character U+${code.padStart(4, '0')}.`,
    hint: 'Remove it, or write it as an escape between double quotes.',
  };
}
