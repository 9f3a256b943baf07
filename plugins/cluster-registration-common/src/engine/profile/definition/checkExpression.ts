import type { Finding } from '../../findings/Finding';
import { errorAt } from '../../findings/findings';
import { expressionProblem } from '../../schema/evaluateExpression';
import type { Schema } from '../../schema/Schema';
import { explainUnknownPath } from '../../schema/schemaAt';

const STRING = /'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"/g;
const CHAIN = /(?<![\w.?])([A-Za-z_]\w*)((?:\s*\.\??\w+)*)(\s*\()?/g;
const BOUND = /\.\w+\(\s*(\w+)\s*,(?:\s*(\w+)\s*,)?/g;
const WORDS =
  'true false null in int uint double string bool bytes list map type'.split(
    ' ',
  );
const ESCAPES: Record<string, string> = {
  underscores: '__',
  dot: '.',
  dash: '-',
  slash: '/',
};

function fieldName(celName: string): string {
  return celName.replace(/__([a-z]+)__/g, (_, word) => ESCAPES[word] ?? word);
}

/**
 * Finds what would make an expression fail, or be false, for every manifest.
 * The evaluator has no type checker, so we follow the plain chains of fields.
 */
export function checkExpression(
  expression: string,
  key: string,
  schema: Schema,
  variables: string[],
): Finding[] {
  const problem = expressionProblem(expression);
  if (problem) {
    return [errorAt(key, 'invalid-rule', `This does not compile: ${problem}.`)];
  }
  const code = expression.replace(STRING, "''");
  const bound = [...code.matchAll(BOUND)].flatMap(match => match.slice(1));
  return [...code.matchAll(CHAIN)].flatMap(([, root, chain, call]) => {
    const names = (chain.match(/\w+/g) ?? []).map(fieldName);
    if (variables.includes(root)) {
      const fields = call ? names.slice(0, -1) : names;
      const unknown = explainUnknownPath(schema, fields);
      return unknown
        ? errorAt(key, 'unknown-field', unknown.message, unknown.hint)
        : [];
    }
    const isFunction = call && names.length < 2 && root !== 'oldSelf';
    return isFunction || [...WORDS, ...bound].includes(root)
      ? []
      : errorAt(
          key,
          'invalid-rule',
          `"${root}" is not known here.`,
          `Start a path with ${variables.join(' or ')}, and put text in quotes.`,
        );
  });
}
