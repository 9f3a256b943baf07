import isEqual from 'lodash/isEqual';
import { hasErrors } from '../../findings/findings';
import { applyDefaults } from '../../schema/applyDefaults';
import { absentKeys } from './absentKeys';
import { fieldsOfPatch } from '../../manifest/fields';
import { fieldAt } from './itemFields';
import { checkSeen, compareProposals } from './otherEdits';
import type { ChangeContext, ChangeDraft, PlannedChange } from './types';

/** Only the named fields are compared, as controllers add others to the live resource. */
function hasArrived({ subject, patch, schema }: ChangeContext): boolean {
  if (typeof subject.live === 'string') {
    return false;
  }
  const [inGit, running] = [subject.manifest, subject.live].map(each =>
    applyDefaults(each, schema),
  );
  return fieldsOfPatch(patch).every(
    ({ segments, value }) =>
      isEqual(value, {}) ||
      isEqual(
        fieldAt(inGit, segments, schema),
        fieldAt(running, segments, schema),
      ),
  );
}

function rolloutOf(context: ChangeContext): PlannedChange['rollout'] {
  if (context.subject.live === 'unknown') {
    return { state: 'waiting', text: 'Its cluster cannot be read.' };
  }
  const { phase, label, explanation, diagnosis, unverified } =
    context.summary() ?? {};
  const text = [`${label}.`, explanation].filter(Boolean).join(' ');
  // The change may be the cure for what blocks it now.
  if (!hasArrived(context) && diagnosis?.id !== 'file-rejected') {
    return {
      state: 'waiting',
      text: 'It is in Git, and waits to be applied to the management cluster.',
    };
  }
  if (phase === 'Ready' || unverified === 'no-status') {
    return { state: 'ready', text };
  }
  return {
    state: phase === 'Blocked' || unverified ? 'blocked' : 'waiting',
    text,
  };
}

/**
 * Checks a drafted change against what else has happened to the resource: in
 * its file since the requester looked, and in open pull requests.
 */
export function planChange(
  { ref, changes, consequences, findings: drafted }: ChangeDraft,
  context: ChangeContext,
): PlannedChange {
  const { subject, seen } = context;
  const { proposal, findings: fromOthers } = compareProposals(changes, context);
  const findings = [
    ...drafted,
    ...(seen ? checkSeen(changes, seen) : []),
    ...fromOthers,
  ];
  const planned = { ref, changes, consequences, findings };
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
