import type { FaultRule } from '../profile/hooks/DiagnosisRule';
import { FOR_OWNER } from './gitDiagnoses';

/** Both parties have it, as either may be the one that suffers. */
export const claimedTwice: FaultRule = {
  ...FOR_OWNER,
  id: 'claimed-twice',
  when: { 'clash.certain': true },
  summary: 'It shares something that it needs for itself. {clash.text}',
  nextStep:
    'Change or decommission the one that should not have it. The platform team can see both, and has to remove one that the portal does not manage.',
};

/** Only ever a warning. */
export const possiblyClaimedTwice: FaultRule = {
  ...FOR_OWNER,
  id: 'possibly-claimed-twice',
  when: { 'clash.certain': false },
  summary: 'It may share something that it needs for itself. {clash.text}',
  certainty: 'possible',
  nextStep: 'If that is so, change one of the two.',
};

export const pullRequestClash: FaultRule = {
  ...FOR_OWNER,
  id: 'pull-request-clash',
  when: { 'proposedClash.certain': true },
  summary:
    'The pull request asks for something that is taken. {proposedClash.text}',
  nextStep: 'Close it, and make the request again with other values.',
};
