import type {
  Prerequisite,
  Summary,
} from '@cluster-registration/backstage-plugin-cluster-registration-common';

/** Hides prerequisites when the diagnosis is certain of another cause, as their commands would read as the fix. */
export function openPrerequisites(
  all: Prerequisite[],
  { phase, diagnosis }: Summary,
): Prerequisite[] {
  const irrelevant = phase === 'Ready' || diagnosis?.certainty === 'certain';
  return all.filter(
    ({ outlastsReady, mends }) =>
      !irrelevant || outlastsReady || (mends && mends === diagnosis?.id),
  );
}
