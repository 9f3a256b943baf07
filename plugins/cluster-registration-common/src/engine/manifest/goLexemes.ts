import { CST } from 'yaml';
import { GoLexer } from './GoLexer';

/** A place where Kubernetes stops reading, though YAML 1.2 would go on. */
export type SyntaxFault = { offset: number; reason: string; advice: string };

type Lexeme = {
  /** `plain` is the text of a scalar without quotes, and `block` that under `|` or `>`. */
  type: CST.TokenType | 'plain' | 'block' | null;
  source: string;
  offset: number;
};

const QUOTE_IT = 'Put the value in quotes.';
const BAD_ESCAPE = /^\\(?:\/|u[dD][89a-fA-F]|U0000[dD][89a-fA-F])/;
const MARKERS: string[] = [CST.DOCUMENT, CST.FLOW_END, CST.SCALAR];

function* lexemesOf(lexer: GoLexer, text: string): Generator<Lexeme> {
  let offset = 0;
  let scalar: 'plain' | 'block' = 'plain';
  let inScalar = false;
  for (const source of lexer.lex(text)) {
    const type: Lexeme['type'] = inScalar ? scalar : CST.tokenType(source);
    if (type !== 'scalar') {
      yield { type, source, offset };
    }
    if (inScalar || type === 'block-scalar-header') {
      scalar = inScalar ? 'plain' : 'block';
    }
    offset += inScalar || !MARKERS.includes(source) ? source.length : 0;
    inScalar = type === 'scalar';
  }
}

function faultIn(
  { type, source, offset }: Lexeme,
  text: string,
  inFlow: boolean,
): SyntaxFault | undefined {
  const fault = (reason: string, advice: string, at = 0): SyntaxFault => ({
    offset: offset + at,
    reason,
    advice,
  });
  const end = offset + source.length;
  if (type === 'plain' && inFlow && /^:|\?/.test(source)) {
    const reason =
      'between brackets, Kubernetes takes ? or a leading : for syntax';
    return fault(reason, QUOTE_IT);
  }
  if (type === 'anchor' && !/^&[\w-]+$/.test(source)) {
    const reason = 'Kubernetes cannot read the name of this anchor';
    return fault(reason, 'Use only letters, digits, - and _.');
  }
  if (type === 'directive-line' && source.startsWith('%YAML')) {
    return fault('Kubernetes cannot read a %YAML line', 'Remove it.');
  }
  if (type === 'doc-start' && offset === 0 && text[3] === '#') {
    return fault('a comment touches the first ---', 'Put a space between.');
  }
  // The first may stand before a tag or a value, for Kustomize at least.
  if (
    offset > 0 &&
    text[offset - 1] === '\n' &&
    /^---[ \t]*[^\s#]/.test(text.slice(offset, offset + 80))
  ) {
    return fault('only a comment may follow ---', 'Start a new line.');
  }
  if (type === 'block' && /^[ \n]*\t/.test(source)) {
    return /[|>][-+]?\d/.test(text.slice(offset - 4, offset))
      ? undefined
      : fault('a tab starts this text', 'Use spaces.', source.indexOf('\t'));
  }
  if (type !== 'double-quoted-scalar' && type !== 'single-quoted-scalar') {
    return undefined;
  }
  // Its end is then wherever the next quote happens to be.
  if (
    source.includes('\n') &&
    (!source.endsWith(source[0]) || /[^\s,:#\]}]/.test(text[end] ?? ''))
  ) {
    return fault('this quote is not closed', 'Close it.');
  }
  const escapes = source[0] === '"' ? source.matchAll(/\\[^]/g) : [];
  for (const { index } of escapes) {
    if (BAD_ESCAPE.test(source.slice(index, index + 8))) {
      const reason = 'Kubernetes cannot read this escape';
      return fault(reason, 'Write the character itself.', index);
    }
  }
  return undefined;
}

function isJson(text: string): boolean {
  try {
    return /^\s*{/.test(text) && Boolean(JSON.parse(text));
  } catch {
    return false;
  }
}

/**
 * Splits a text for the parser as Go's YAML libraries would, which kubectl,
 * Kustomize, Argo CD and Flux all use, and reports what only they refuse.
 */
export function* goLexemes(
  text: string,
  report: (fault: SyntaxFault) => void,
): Generator<string> {
  const lexer = new GoLexer();
  if (isJson(text)) {
    yield* lexer.lex(text);
    return;
  }
  // Files are split into documents by line, before any YAML is read.
  const separated = text.replace(/^---#.*/gm, line =>
    '---'.padEnd(line.length),
  );
  const brackets: number[] = [];
  let lineStart = 0;
  /** Only in the blank lines after a plain scalar may a tab come first, and only from this column on. */
  let tabsFrom = Infinity;
  let mayStartKey = true;
  let ended = false;
  /** Up to here, a scalar has taken in what the lexer gives as marks. */
  let takenTo = -1;
  const closeDocument = (): void => {
    if (brackets.length > 0) {
      const reason = 'this bracket is not closed';
      report({ offset: brackets[0], reason, advice: 'Close it.' });
    }
    brackets.length = 0;
  };

  for (const lexeme of lexemesOf(lexer, separated)) {
    const { type, source, offset } = lexeme;
    const inFlow = brackets.length > 0;
    const end = offset + source.length;
    const fault = faultIn(lexeme, text, inFlow);
    if (fault) {
      report(fault);
    }

    if (type === 'space') {
      const tab = source.indexOf('\t');
      if (
        tab >= 0 &&
        !inFlow &&
        mayStartKey &&
        offset + tab - lineStart < tabsFrom
      ) {
        const reason = 'Kubernetes cannot read a tab here';
        report({ offset, reason, advice: 'Indent with spaces.' });
      }
    } else if (type === 'newline' || type === 'block') {
      [lineStart, mayStartKey] = [end, true];
    } else if (type !== 'doc-mode') {
      mayStartKey = type === 'seq-item-ind' || type === 'explicit-key-ind';
      tabsFrom = type === 'plain' && !inFlow ? lexer.indentNext : Infinity;
      if (ended && type !== 'comment' && type !== 'doc-start') {
        const reason = 'Kubernetes ignores what follows a line of three dots';
        report({ offset, reason, advice: 'Start a document with ---.' });
      }
      ended = type === 'doc-end' || (ended && type === 'comment');
    }

    if (type === 'flow-map-start' || type === 'flow-seq-start') {
      brackets.push(offset);
    } else if (type === 'flow-map-end' || type === 'flow-seq-end') {
      brackets.pop();
    } else if (type === 'flow-error-end') {
      closeDocument();
    }

    if (end <= takenTo) {
      continue;
    }
    if (
      type === 'plain' &&
      inFlow &&
      /^:[,[\]{}]/.test(text.slice(end, end + 2))
    ) {
      // Only a space makes it the colon of a key.
      takenTo = end + 1;
      yield* [CST.SCALAR, `${source}:`];
    } else if (
      type === 'seq-item-ind' &&
      inFlow &&
      /\S/.test(text[end] ?? '')
    ) {
      takenTo = end;
      yield* [CST.SCALAR, source];
    } else if (type === 'alias' && /^\*[\w-]+:$/.test(source)) {
      yield* [source.slice(0, -1), ':'];
    } else if (type === 'plain' || type === 'block') {
      yield* [CST.SCALAR, source];
    } else {
      yield source;
    }
  }
  closeDocument();
}
