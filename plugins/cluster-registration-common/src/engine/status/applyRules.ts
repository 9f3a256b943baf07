import type { DiagnosisRule, FaultRule } from './DiagnosisRule';
import { DEFAULT_PATIENCE } from './Evidence';
import { type Situation, valueAt } from './Situation';
import type { Diagnosis } from './types';

export function matches(
  { when }: DiagnosisRule,
  situation: Situation,
): boolean {
  return Object.entries(when).every(([path, expected]) => {
    const value = valueAt(situation, path);
    return typeof expected === 'object'
      ? value !== undefined && new RegExp(expected.matches).test(String(value))
      : value === expected;
  });
}

/** When a rule that matches starts to count. With no time to count from, that is at once. */
export function dueAt(
  { after, since = 'healthChangedAt' }: DiagnosisRule,
  situation: Situation,
): number {
  const start = Date.parse(String(valueAt(situation, since)));
  return after && !Number.isNaN(start)
    ? start + (situation.patience ?? DEFAULT_PATIENCE)[after] * 1000
    : -Infinity;
}

export function fillIn(text: string, root: object): string {
  return text.replace(/{([\w.[\]]+)}/g, (_, path) =>
    String(valueAt(root, path) ?? 'unknown'),
  );
}

export function messageAt(
  path: string | false | undefined,
  situation: Situation,
): string | undefined {
  return path ? valueAt(situation, path)?.toString() : undefined;
}

export function toDiagnosis(
  rule: FaultRule,
  situation: Situation,
  defaultMessagePath?: string,
): Diagnosis {
  const { id, certainty, fixer, messagePath = defaultMessagePath } = rule;
  return {
    id,
    summary: fillIn(rule.summary, situation),
    certainty,
    fixer,
    nextStep: fillIn(rule.nextStep, situation),
    message: messageAt(messagePath, situation),
  };
}
