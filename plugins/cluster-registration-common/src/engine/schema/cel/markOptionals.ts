const TOKEN = new RegExp(
  [
    // Comments and the four kinds of string, raw or not, are passed over.
    String.raw`//.*`,
    String.raw`\b[bB]?[rR](?:"""[^]*?"""|'''[^]*?'''|"[^"]*"|'[^']*')`,
    String.raw`"""(?:\\[^]|[^\\])*?"""|'''(?:\\[^]|[^\\])*?'''`,
    String.raw`"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'`,
    String.raw`\.\s*\?\s*(\w+)`,
    String.raw`([[{,])\s*\?`,
  ].join('|'),
  'g',
);

export const OPTIONAL_MARK = '__maybe';

/**
 * Respells the syntax of optionals, which the parser lacks. `a.?b` becomes a
 * call. The `?` of `a[?b]`, `[?a]` and `{?a: b}` becomes a conditional, since
 * only that binds loosely enough to take in all that follows it.
 */
export function markOptionals(source: string): string {
  return source.replace(TOKEN, (token, field?: string, opening?: string) => {
    if (field) {
      return `.__try('${field}')`;
    }
    if (opening) {
      return `${opening} ${OPTIONAL_MARK} ? 0 : `;
    }
    return token.startsWith('//') ? '' : token;
  });
}
