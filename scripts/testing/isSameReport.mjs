// The declarations whose types tsc infers: a plugin's extensions, and its messages.
const INFERRED = /: (?:OverridableFrontendPlugin|TranslationRef)</;

/** @param {string} report */
function normalize(report) {
  return report
    .split('\n\n')
    .map(declaration =>
      INFERRED.test(declaration)
        ? declaration
            .replace(/: '([^'"\n]*)';$/gm, ': "$1";')
            .match(/"[^"\n]*"|\w+|\S/g)
            ?.sort()
            .join(' ')
        : declaration,
    )
    .join('\n');
}

/**
 * In a type that it infers, tsc lists members in the order in which it first
 * met them anywhere. An unrelated edit or an incremental run changes that.
 * Whether it keeps the source's quotes depends on its version.
 *
 * @param {string} one
 * @param {string} other
 */
export function isSameReport(one, other) {
  return normalize(one) === normalize(other);
}
