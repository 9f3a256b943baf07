// Control characters drive terminals, and the rest reorder or break lines.
const UNSAFE = /[\p{Cc}\p{Zl}\p{Zp}\p{Bidi_Control}]/gu;

function escape(character: string): string {
  return `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
}

/**
 * Makes one line of text inert on a terminal and in a CI log. The escapes are
 * JSON's, so a line of JSON keeps its meaning.
 */
export function printable(line: string): string {
  return (
    line
      .replace(UNSAFE, escape)
      // GitHub's and Azure's runners take these for commands.
      .replace(/(?<=^\s*):(?=:)|#(?=#(?:vso)?\[)/g, escape)
  );
}

/** Keeps text from elsewhere from passing for further lines of ours. */
export function oneLine(text: string): string {
  return text.replace(/[\r\n]+/g, ' ');
}
