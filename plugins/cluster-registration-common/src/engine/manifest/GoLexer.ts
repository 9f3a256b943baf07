import { Lexer } from 'yaml';

type Lexemes = Generator<string, unknown>;

/** The library keeps these private. The tests that compare us with kubectl fail if they change. */
const OpenLexer = Lexer as unknown as new () => {
  lex(source: string): Generator<string, void>;
  /** The column at which a value's next line has to start. */
  indentNext: number;
  parseQuotedScalar(): Lexemes;
  parseFlowCollection(): Lexemes;
};

/** As Go's YAML libraries do, lets a line inside quotes or brackets start in any column. */
export class GoLexer extends OpenLexer {
  parseQuotedScalar(): Lexemes {
    return this.inAnyColumn(super.parseQuotedScalar());
  }

  parseFlowCollection(): Lexemes {
    return this.inAnyColumn(super.parseFlowCollection());
  }

  private *inAnyColumn(scan: Lexemes): Lexemes {
    const { indentNext } = this;
    this.indentNext = 0;
    const next = yield* scan;
    this.indentNext = indentNext;
    return next;
  }
}
