import { fillIn, scalarAt } from '../manifest/fillIn';
import {
  DEFAULT_PATIENCE,
  type Diagnosis,
  type DiagnosisRule,
  type FaultRule,
} from '../profile/hooks/DiagnosisRule';
import type { RuleScope } from './RuleScope';

export function matches({ when }: DiagnosisRule, scope: RuleScope): boolean {
  return Object.entries(when).every(([path, expected]) => {
    const value = scalarAt(scope, path);
    return typeof expected === 'object'
      ? value !== undefined && new RegExp(expected.matches).test(String(value))
      : value === expected;
  });
}

/** When a rule that matches starts to count. With no time to count from, that is at once. */
export function dueAt(
  { after, since = 'healthChangedAt' }: DiagnosisRule,
  scope: RuleScope,
): number {
  const start = Date.parse(String(scalarAt(scope, since)));
  return after && !Number.isNaN(start)
    ? start + (scope.patience ?? DEFAULT_PATIENCE)[after] * 1000
    : -Infinity;
}

export function messageAt(
  path: string | false | undefined,
  scope: RuleScope,
): string | undefined {
  return path ? scalarAt(scope, path)?.toString() : undefined;
}

export function toDiagnosis(
  rule: FaultRule,
  scope: RuleScope,
  defaultMessagePath?: string,
): Diagnosis {
  const { id, certainty, fixer, messagePath = defaultMessagePath } = rule;
  return {
    id,
    summary: fillIn(rule.summary, scope),
    certainty,
    fixer,
    nextStep: fillIn(rule.nextStep, scope),
    message: messageAt(messagePath, scope),
    ...(rule.cause && { cause: fillIn(rule.cause, scope) }),
  };
}
