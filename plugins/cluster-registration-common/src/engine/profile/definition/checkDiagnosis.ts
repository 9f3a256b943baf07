import type { Finding } from '../../findings/Finding';
import { type PathSegments, formatPath } from '../../findings/fieldPath';
import { errorAt } from '../../findings/findings';
import { isJsonObject } from '../../manifest/json';
import type { DiagnosisRule } from '../hooks/DiagnosisRule';

const CONDITION = /^conditions\.[^.]+\.(?:status|reason|message)$/;

function problemOf(path: string, expected: unknown): string | undefined {
  if (path.startsWith('conditions.') && !CONDITION.test(path)) {
    return 'Write conditions.<type>.status, .reason or .message.';
  }
  if (path.endsWith('.status') && typeof expected === 'boolean') {
    return 'A status is text: write "True" or "False" in quotes.';
  }
  if (typeof expected === 'string' || typeof expected === 'boolean') {
    return undefined;
  }
  if (!isJsonObject(expected) || typeof expected.matches !== 'string') {
    return 'Must be text, true, false or { matches: <regular expression> }.';
  }
  try {
    RegExp(expected.matches);
    return undefined;
  } catch (error) {
    return `${(error as Error).message}.`;
  }
}

export function checkDiagnosis(
  rule: DiagnosisRule,
  at: PathSegments,
): Finding[] {
  const needed =
    rule.phase === 'Blocked' ? ['certainty', 'fixer', 'nextStep'] : [];
  return [
    ...needed
      .filter(key => !(key in rule))
      .map(key =>
        errorAt(
          formatPath([...at, key]),
          'missing-field',
          'A value is required for the phase Blocked.',
        ),
      ),
    ...Object.entries(rule.when).flatMap(([path, expected]) => {
      const problem = problemOf(path, expected);
      return problem
        ? errorAt(formatPath([...at, 'when', path]), 'invalid-value', problem)
        : [];
    }),
  ];
}
