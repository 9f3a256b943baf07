import isEqual from 'lodash/isEqual';
import { fieldsOfPatch } from '../../manifest/fields';
import { applyDefaults } from '../../schema/applyDefaults';
import { hasReached, whyUnverifiable } from '../../status/waitGoals';
import { fieldAt } from './itemFields';
import type { ChangeContext, PlannedChange } from './types';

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

/** How far a change that is in Git has come. */
export function rolloutOf(context: ChangeContext): PlannedChange['rollout'] {
  const { subject, waitFor } = context;
  if (subject.live === 'unknown') {
    return { state: 'waiting', text: 'Its cluster cannot be read.' };
  }
  const { summary, argoCdUnread } = context.status();
  const unverifiable = whyUnverifiable(waitFor, argoCdUnread);
  if (unverifiable) {
    return { state: 'blocked', text: unverifiable };
  }
  // The change may be the cure for what blocks it now.
  if (
    !summary ||
    (!hasArrived(context) && summary.diagnosis?.id !== 'file-rejected')
  ) {
    return {
      state: 'waiting',
      text: 'It is in Git, and waits to be applied to the management cluster.',
    };
  }
  const { phase, label, explanation, diagnosis, unverified } = summary;
  const reason = summary.registered && diagnosis?.message;
  const text = [`${label}.`, explanation, reason && `(${reason})`]
    .filter(Boolean)
    .join(' ');
  // Its status may tell of a failure. Of a kind that has none, there is no more to know.
  if (hasReached(summary, waitFor) && unverified !== 'unknown-status') {
    return { state: 'ready', text };
  }
  return {
    state: phase === 'Blocked' || unverified ? 'blocked' : 'waiting',
    text,
  };
}
