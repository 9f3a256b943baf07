import isEqual from 'lodash/isEqual';
import {
  type Document,
  Lexer,
  isMap,
  isNode,
  isScalar,
  isSeq,
  parseAllDocuments,
} from 'yaml';
import { type PathSegments, formatPath } from '../../findings/fieldPath';
import { SKIP_MARKER } from '../../transformed/markers';

/** A key or a list item, by where it starts. */
type Place = { path: PathSegments; at: number };

function placesIn(node: unknown, path: PathSegments = []): Place[] {
  const children = isMap(node)
    ? node.items.map(({ key, value }) => ({
        key: String(isScalar(key) ? key.value : key),
        start: key,
        value,
      }))
    : (isSeq(node) ? node.items : []).map((value, key) => ({
        key,
        start: value,
        value,
      }));
  return children.flatMap(({ key, start, value }) =>
    isNode(start) && start.range
      ? [
          { path: [...path, key], at: start.range[0] },
          ...placesIn(value, [...path, key]),
        ]
      : [],
  );
}

function commentsIn(text: string): { comment: string; at: number }[] {
  const found = [];
  let [at, previous] = [0, ''];
  for (const token of new Lexer().lex(text)) {
    // The lexer marks a document, a cut-off collection and a scalar with characters that the text lacks.
    const isScalarText = previous === '\x1f';
    if (token.startsWith('#') && !isScalarText) {
      found.push({ comment: token.trimEnd(), at });
    }
    at +=
      !isScalarText && ['\x02', '\x18', '\x1f'].includes(token)
        ? 0
        : token.length;
    previous = token;
  }
  return found;
}

const lineStart = (text: string, at: number): number =>
  text.slice(0, at).lastIndexOf('\n') + 1;

/** They speak to a tool about the old file, and would be wrong in the new one. */
function isDirective(comment: string): boolean {
  return (
    comment.includes('yaml-language-server:') || comment.includes(SKIP_MARKER)
  );
}

type Commented = {
  source: string;
  comments: ReturnType<typeof commentsIn>;
  documents: Document.Parsed[];
};

/** Apart from {@link carryComments}, as one file may hold a whole fleet. */
export function readComments(source: string): Commented {
  const comments = source.includes('#') ? commentsIn(source) : [];
  const documents = comments.length ? parseAllDocuments(source) : [];
  return { source, comments, documents };
}

/**
 * Copies the comments of one document into the manifest that replaces it. Each goes above its
 * field, or above the only field of that name. Any other goes to the top, and names its field.
 *
 * @param written - one document in block style, as `writeYaml` makes it
 */
export function carryComments(
  { source, comments, documents }: Commented,
  { kind, name }: { kind: string; name: string },
  written: string,
): string {
  const index = documents.findIndex(
    each =>
      each.get('kind') === kind && each.getIn(['metadata', 'name']) === name,
  );
  if (index < 0) {
    return written;
  }
  const starts = documents.map(({ range }, at) => (at === 0 ? 0 : range[0]));
  const from = placesIn(documents[index].contents);
  const to = placesIn(parseAllDocuments(written)[0].contents);
  const above = new Map<number, string[]>();
  for (const { comment, at } of comments) {
    if (
      at < starts[index] ||
      at >= (starts[index + 1] ?? Infinity) ||
      isDirective(comment)
    ) {
      continue;
    }
    const start = lineStart(source, at);
    const place =
      from.find(each => each.at >= start && each.at < at) ??
      from.find(each => each.at > at);
    const namesakes = to.filter(
      ({ path }) => path.at(-1) === place?.path.at(-1),
    );
    const target =
      to.find(({ path }) => isEqual(path, place?.path)) ??
      (namesakes.length === 1 && typeof place?.path.at(-1) === 'string'
        ? namesakes[0]
        : undefined);
    const line = place ? lineStart(written, target?.at ?? 0) : written.length;
    const text =
      place && !target
        ? `# ${formatPath(place.path)}: ${comment.replace(/^#+ ?/, '')}`
        : comment;
    above.set(line, [...(above.get(line) ?? []), text]);
  }
  return [...above]
    .sort(([a], [b]) => b - a)
    .reduce((text, [at, due]) => {
      const indent = /^ */.exec(written.slice(at))![0];
      // YAML 1.1 ends a line at more characters than 1.2 does, and the rest would be read as content.
      const lines = due.map(
        each => `${indent}${each.replace(/[\p{Cc}\p{Zl}\p{Zp}]/gu, ' ')}\n`,
      );
      return text.slice(0, at) + lines.join('') + text.slice(at);
    }, written);
}
