import { type CelInput, type CelResult, plan } from '@bufbuild/cel';
import memoize from 'lodash/memoize';
import { expandMacros } from './expandMacros';
import { celEnvironment } from './library/celEnvironment';
import { markOptionals } from './markOptionals';
import { type Expr, fill, nameOf, parseExpr, rewrite } from './syntax';

export type Variables = Record<string, CelInput>;

type Program = { readsOldSelf: boolean } & (
  { run(variables: Variables): CelResult } | { problem: string }
);

function exists(name: string, isMethod: boolean, count: number): boolean {
  return [...(celEnvironment().funcs.find(name) ?? [])].some(
    func =>
      Boolean(func.target) === isMethod && func.arguments.length === count,
  );
}

/** Refuses a call that we could not answer, and makes each loop count its steps. */
function prepare(node: Expr): Expr {
  const { case: kind, value } = node.exprKind;
  if (kind === 'comprehensionExpr') {
    value.loopCondition = fill('__step(_0)', value.loopCondition as Expr);
  }
  if (kind === 'callExpr' && /^[a-z]/i.test(value.function)) {
    const { function: name, target, args } = value;
    if (
      !exists(name, Boolean(target), args.length) &&
      !(target && exists(`${nameOf(target)}.${name}`, false, args.length))
    ) {
      const count = `${args.length} argument${args.length === 1 ? '' : 's'}`;
      throw new Error(`there is no function ${name} with ${count}`);
    }
  }
  return node;
}

/** Expressions come from schemas and profiles, so there are only so many. */
export const compileCel: (source: string) => Program = memoize(source => {
  try {
    let readsOldSelf = false;
    const expr = rewrite(
      expandMacros(parseExpr(markOptionals(source))),
      node => {
        readsOldSelf ||= nameOf(node) === 'oldSelf';
        return prepare(node);
      },
    );
    return { readsOldSelf, run: plan(celEnvironment(), expr) };
  } catch (error) {
    const readsOldSelf = /\boldSelf\b/.test(source);
    return { readsOldSelf, problem: (error as Error).message };
  }
});
