import {
  CST,
  Composer,
  type Document,
  type LineCounter,
  Parser,
  Scalar,
  type YAMLError,
  YAMLParseError,
  visit,
} from 'yaml';
import { type SyntaxFault, goLexemes } from './goLexemes';
import { Unreadable, YAML_LIMITS } from './limits';

// Beside the collections, the parser's stack holds the document and a scalar.
const MAX_STACK = YAML_LIMITS.depth + 2;

// What often gets into a file, and draws a message that points elsewhere.
const FOREIGN_TEXT = [
  { sign: /^(?:<{7}|>{7}) /m, advice: 'Resolve the merge conflict.' },
  { sign: /^```/m, advice: 'Remove the ``` lines of Markdown.' },
  {
    sign: /^ *\/[/*] /m,
    advice: 'Remove the comment: JSON has none, and in YAML it starts with #.',
  },
  {
    sign: /^[ \w.-]*:?[\u00a0\u202f\u3000]/m,
    advice: 'Replace the no-break or wide spaces with plain ones.',
  },
];

/** Drives the parser by hand, to stop at the first level too many. */
function* tokenize(
  lexemes: Iterable<string>,
  lines: LineCounter,
): Generator<CST.Token> {
  const parser = new Parser(lines.addNewLine);
  lines.addNewLine(0);
  for (const lexeme of lexemes) {
    yield* parser.next(lexeme);
    if (parser.stack.length > MAX_STACK) {
      throw Unreadable.tooDeep(parser.offset);
    }
  }
  yield* parser.end();
}

class GoError extends YAMLParseError {
  constructor(readonly fault: SyntaxFault) {
    super([fault.offset, fault.offset + 1], 'UNEXPECTED_TOKEN', fault.reason);
  }
}

const isTightComment = ({ code, pos }: YAMLError, text: string): boolean =>
  code === 'MISSING_CHAR' && text[pos[0]] === '#';

const isEscapedApostrophe = ({ code, pos }: YAMLError, text: string): boolean =>
  code === 'BAD_DQ_ESCAPE' && text.startsWith("\\'", pos[0]);

function unescapeApostrophes(document: Document.Parsed, text: string): void {
  visit(document, {
    Scalar(_key, node) {
      if (node.type === Scalar.QUOTE_DOUBLE && node.range) {
        const source = text
          .slice(node.range[0], node.range[1])
          .replace(/\\[^]/g, pair => (pair[1] === "'" ? "'" : pair));
        node.value = CST.resolveAsScalar(
          { type: 'double-quoted-scalar', offset: 0, indent: 0, source },
          true,
          () => undefined,
        ).value;
      }
    },
  });
}

/** The syntax trees of a file's documents, with every scalar still text, and the errors that Kubernetes would find. */
export function* parseDocuments(
  text: string,
  lines: LineCounter,
  keepSourceTokens: boolean = false,
): Iterable<Document.Parsed> {
  const faults: SyntaxFault[] = [];
  const lexemes = goLexemes(text, fault => void faults.push(fault));
  const documents = new Composer({
    keepSourceTokens,
    logLevel: 'error',
    merge: false,
    resolveKnownTags: false,
    schema: 'failsafe',
    // The library's check takes quadratic time, and `y` and `on` are one key too.
    uniqueKeys: false,
  }).compose(tokenize(lexemes, lines));

  // The composer reads ahead, so a fault may belong to a later document.
  let taken = 0;
  for (const document of documents) {
    const own: YAMLError[] = [];
    while (faults[taken]?.offset < document.range[2]) {
      own.push(new GoError(faults[taken++]));
    }
    if (document.errors.some(error => isEscapedApostrophe(error, text))) {
      unescapeApostrophes(document, text);
    }
    document.errors = [...own, ...document.errors]
      .filter(
        error =>
          !isTightComment(error, text) && !isEscapedApostrophe(error, text),
      )
      .sort((a, b) => a.pos[0] - b.pos[0]);
    yield document;
  }
}

function adviceOn(error: YAMLError, text: string): string | undefined {
  const cause = FOREIGN_TEXT.find(({ sign }) => sign.test(text));
  if (cause) {
    return cause.advice;
  }
  if (error instanceof GoError) {
    return error.fault.advice;
  }
  if (error.code === 'TAB_AS_INDENT') {
    return 'Indent with spaces.';
  }
  return error.code === 'BLOCK_AS_IMPLICIT_KEY'
    ? 'Check the indentation, and put a value that holds ": " in quotes.'
    : undefined;
}

export function explainSyntaxError(error: YAMLError, text: string): Unreadable {
  return Unreadable.invalid(
    error.pos[0],
    error.message.slice(0, 200),
    adviceOn(error, text),
  );
}
