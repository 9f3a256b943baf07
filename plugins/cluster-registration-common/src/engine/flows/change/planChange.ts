import type { JsonObject } from '@backstage/types';
import isEqual from 'lodash/isEqual';
import { hasErrors } from '../../findings/findings';
import type { Proposal } from '../../fleet/types';
import { applyDefaults } from '../../schema/applyDefaults';
import type { Schema } from '../../schema/Schema';
import type { Summary } from '../../status/types';
import { absentKeys } from './absentKeys';
import { fieldsOfPatch } from '../../manifest/fields';
import { fieldAt } from './itemFields';
import { checkSeen, compareProposals } from './otherEdits';
import type { ChangeDraft, ChangeSubject, PlannedChange } from './types';

type ChangeContext = {
  subject: ChangeSubject;
  schema: Schema;
  /** As it was asked for. */
  patch: JsonObject;
  /** What the requester saw of this resource, if the request says. */
  seen?: JsonObject;
  proposals: Proposal[];
  /** Whether a pull request was opened for the same patch. */
  hasSameIntent(proposal: Proposal): boolean;
  summary(): Summary | undefined;
};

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
  const { subject, seen, proposals } = context;
  const { proposal, findings: fromProposals } = compareProposals(proposals, {
    ...context,
    manifest: subject.manifest,
    changes,
  });
  const findings = [
    ...drafted,
    ...(seen ? checkSeen(changes, seen) : []),
    ...fromProposals,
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
