import { Lexer } from 'yaml';

type Scan = Generator<string, unknown>;

/** The library keeps these private. The tests that compare us with kubectl fail if they change. */
const OpenLexer = Lexer as unknown as new () => {
  lex(source: string): Generator<string, void>;
  /** The column at which a value's next line has to start. */
  indentNext: number;
  parseQuotedScalar(): Scan;
  parseFlowCollection(): Scan;
};

/** As Go's YAML libraries do, lets a line inside quotes or brackets start in any column. */
export class GoLexer extends OpenLexer {
  parseQuotedScalar(): Scan {
    return this.inAnyColumn(super.parseQuotedScalar());
  }

  parseFlowCollection(): Scan {
    return this.inAnyColumn(super.parseFlowCollection());
  }

  private *inAnyColumn(scan: Scan): Scan {
    const { indentNext } = this;
    this.indentNext = 0;
    const next = yield* scan;
    this.indentNext = indentNext;
    return next;
  }
}
