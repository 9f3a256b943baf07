import { parse } from '@bufbuild/cel';
import cloneDeepWith from 'lodash/cloneDeepWith';
import memoize from 'lodash/memoize';

export type Expr = NonNullable<ReturnType<typeof parse>['expr']>;

export function parseExpr(source: string): Expr {
  return parse(source).expr as Expr;
}

function isExpr(node: unknown): node is Expr {
  return typeof node === 'object' && node !== null && 'exprKind' in node;
}

export function nameOf({ exprKind }: Expr): string | undefined {
  return exprKind.case === 'identExpr' ? exprKind.value.name : undefined;
}

/** A copy of a tree with each node replaced, children first. */
export function rewrite(expr: Expr, replace: (node: Expr) => Expr): Expr {
  const exprKind = cloneDeepWith(expr.exprKind, node =>
    isExpr(node) ? rewrite(node, replace) : undefined,
  );
  return replace({ ...expr, exprKind });
}

const parseTemplate = memoize(parseExpr);

/** The tree of a piece of CEL, with `parts` in the place of `_0`, `_1` and so on. */
export function fill(template: string, ...parts: Expr[]): Expr {
  return rewrite(parseTemplate(template), node => {
    const [, index] = /^_(\d+)$/.exec(nameOf(node) ?? '') ?? [];
    return index ? parts[Number(index)] : node;
  });
}
