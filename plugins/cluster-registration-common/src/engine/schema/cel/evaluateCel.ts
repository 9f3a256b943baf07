import { type CelValue, isCelError } from '@bufbuild/cel';
import { type Variables, compileCel } from './compileCel';
import { withinSteps } from './steps';

type CelOutcome =
  | { outcome: 'value'; value: CelValue }
  /** The API server would fail on it too. */
  | { outcome: 'failed'; reason: string }
  /** It needs something that only the API server has. */
  | { outcome: 'unsupported'; reason: string };

export function evaluateCel(source: string, variables: Variables): CelOutcome {
  const program = compileCel(source);
  if ('problem' in program) {
    return { outcome: 'unsupported', reason: program.problem };
  }
  const value = withinSteps(() => program.run(variables));
  if (value === undefined) {
    return { outcome: 'unsupported', reason: 'it takes too many steps' };
  }
  if (!isCelError(value)) {
    return { outcome: 'value', value };
  }
  return value.message === 'unresolved attribute'
    ? { outcome: 'unsupported', reason: 'it reads an unknown variable' }
    : { outcome: 'failed', reason: value.message };
}
