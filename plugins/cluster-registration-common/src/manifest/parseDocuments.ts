import {
  type CST,
  Composer,
  type Document,
  Lexer,
  type LineCounter,
  Parser,
  type YAMLError,
} from 'yaml';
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
function* tokenize(text: string, lines: LineCounter): Generator<CST.Token> {
  const parser = new Parser(lines.addNewLine);
  lines.addNewLine(0);
  for (const lexeme of new Lexer().lex(text)) {
    yield* parser.next(lexeme);
    if (parser.stack.length > MAX_STACK) {
      throw Unreadable.tooDeep(parser.offset);
    }
  }
  yield* parser.end();
}

/** The syntax trees of a file's documents, with every scalar still text. */
export function parseDocuments(
  text: string,
  lines: LineCounter,
  keepSourceTokens: boolean = false,
): Iterable<Document.Parsed> {
  return new Composer({
    keepSourceTokens,
    logLevel: 'error',
    merge: false,
    resolveKnownTags: false,
    schema: 'failsafe',
    // The library's check takes quadratic time, and `y` and `on` are one key too.
    uniqueKeys: false,
  }).compose(tokenize(text, lines));
}

function adviceOn(error: YAMLError, text: string): string | undefined {
  const cause = FOREIGN_TEXT.find(({ sign }) => sign.test(text));
  if (cause) {
    return cause.advice;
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
