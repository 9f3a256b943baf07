import type {
  Prerequisite,
  Summary,
} from '@cluster-registration/backstage-plugin-cluster-registration-common';

/** Beside another cause that is certain, a prerequisite's command would read as the fix. */
export function openPrerequisites(
  all: Prerequisite[],
  { phase, diagnosis }: Summary,
): Prerequisite[] {
  const besideThePoint =
    phase === 'Ready' || diagnosis?.certainty === 'certain';
  return all.filter(
    ({ outlastsReady, mends }) =>
      !besideThePoint || outlastsReady || (mends && mends === diagnosis?.id),
  );
}
