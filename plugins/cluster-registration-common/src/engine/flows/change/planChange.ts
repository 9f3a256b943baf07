import { hasErrors } from '../../findings/findings';
import { absentKeys } from './absentKeys';
import { checkWait } from './checkWait';
import { checkSeen, compareProposals } from './otherEdits';
import { rolloutOf } from './rolloutOf';
import type { ChangeContext, ChangeDraft, PlannedChange } from './types';

/**
 * Checks a drafted change against what else has happened to the resource: in
 * its file since the requester looked, and in open pull requests.
 */
export function planChange(
  draft: ChangeDraft,
  context: ChangeContext,
): PlannedChange {
  const { ref, changes, consequences, impact } = draft;
  const { subject, seen } = context;
  const { proposal, findings: fromOthers } = compareProposals(changes, context);
  const findings = [
    ...draft.findings,
    ...(seen ? checkSeen(changes, seen) : []),
    ...fromOthers,
    // One that is proposed or merged must go on holding back the next wave.
    ...(changes.length && !proposal ? checkWait(draft, context) : []),
  ];
  const planned = {
    ref,
    changes,
    consequences,
    findings,
    ...(impact && { impact }),
  };
  if (hasErrors(findings)) {
    return { ...planned, outcome: 'refused' };
  }
  if (changes.length === 0) {
    return {
      ...planned,
      findings: [...findings, ...absentKeys(subject.manifest, context.patch)],
      outcome: 'already-so',
      rollout: rolloutOf(context),
    };
  }
  return proposal
    ? {
        ...planned,
        outcome: 'proposed',
        pullRequest: { number: proposal.number, url: proposal.url },
      }
    : { ...planned, outcome: 'changed' };
}
