import kebabCase from 'lodash/kebabCase';
import type { DiagnosisRule, FaultRule } from '../profile/hooks/DiagnosisRule';

type Fault = Omit<FaultRule, 'id' | 'when'>;
type Explanation = { phase: 'Provisioning'; summary: string } | Fault;

export function underWay(summary: string): Explanation {
  return { phase: 'Provisioning', summary };
}

/** A fault that the resource reports itself, so there is no doubt of it. */
export function reported(
  fixer: FaultRule['fixer'],
  summary: string,
  nextStep: string,
): Fault {
  return { phase: 'Blocked', certainty: 'certain', fixer, summary, nextStep };
}

/** A failure of the platform, which may pass at the controller's next attempt. */
export function retried(summary: string, nextStep: string): Fault {
  return { ...reported('platform', summary, nextStep), after: 'retry' };
}

/** A rule for each value of `status.reason`. */
export function byReason<Reason extends string>(
  explanations: Record<Reason, Explanation>,
): DiagnosisRule[] {
  return Object.entries<Explanation>(explanations).map(
    ([reason, explanation]) => ({
      id: kebabCase(reason),
      when: { 'status.reason': reason },
      ...explanation,
    }),
  );
}
