import { Document, Scalar, visit } from 'yaml';

// Kubernetes reads YAML 1.1 and most editors 1.2, so a string stays bare only
// when it is plainly a string in both.
const PLAIN_TEXT = /^[A-Za-z][\w./@-]*(?::[\w./@-]+)*$/;
const RESERVED_WORD = /^(?:y|n|yes|no|on|off|true|false|null|e[-+]?\d+)$/i;

// JSON leaves these bare, but YAML 1.1 forbids them or takes them for line breaks.
const UNPRINTABLE = /[\u007f-\u009f\u2028\u2029\ufeff\ufffe\uffff]/g;

/** As {@link writeYaml}, with so many spaces a level. */
export function writeIndented(value: unknown, indent: number): string {
  const document = new Document(value, { aliasDuplicateObjects: false });
  visit(document, {
    Scalar(_key, node) {
      if (typeof node.value === 'string') {
        const plain =
          PLAIN_TEXT.test(node.value) && !RESERVED_WORD.test(node.value);
        node.type = plain ? Scalar.PLAIN : Scalar.QUOTE_DOUBLE;
      }
    },
  });
  return document
    .toString({ indent, lineWidth: 0, doubleQuotedAsJSON: true })
    .replace(
      UNPRINTABLE,
      character =>
        `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
    );
}

/**
 * Writes one document, keys in the order given, so that YAML 1.1 and 1.2
 * readers both get the same values back.
 */
export function writeYaml(value: unknown): string {
  return writeIndented(value, 2);
}
