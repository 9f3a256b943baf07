import type { Finding } from '../../findings/Finding';
import { errorAt, warningAt } from '../../findings/findings';
import { someNames } from '../../findings/someNames';
import { whyUnverifiable } from '../../status/waitGoals';
import type { ChangeContext, ChangeDraft } from './types';

/** Says before a change is proposed what will keep a wait for it from ending well. */
export function checkWait(
  { manifest }: ChangeDraft,
  context: ChangeContext,
): Finding[] {
  const { waitFor, inWaves } = context;
  if (waitFor === 'registered' || !(waitFor || inWaves)) {
    return [];
  }
  const { summary, argoCdUnread } = context.status();
  const unverifiable = whyUnverifiable(waitFor, argoCdUnread);
  if (unverifiable) {
    return [
      errorAt(
        '',
        'components-unchecked',
        unverifiable,
        argoCdUnread === 'other-platform'
          ? 'Wait for the registration alone.'
          : 'Wait for the registration alone, or see the doctor for how to allow it.',
      ),
    ];
  }
  const diagnosis = inWaves && summary?.registered && summary.diagnosis;
  if (!diagnosis) {
    return [];
  }
  const { components = [] } = diagnosis;
  const switchedOn = context.componentsOf(manifest);
  const staying = components.filter(id => switchedOn.includes(id));
  if (components.length && !staying.length) {
    return [];
  }
  return [
    warningAt(
      '',
      'blocked-already',
      staying.length
        ? `Not healthy before this change: ${someNames(staying)}.`
        : `It is blocked before this change. ${diagnosis.summary}`,
      'Unless the change mends that, it will hold back the waves after its own. Mend it first, or leave it out.',
    ),
  ];
}
