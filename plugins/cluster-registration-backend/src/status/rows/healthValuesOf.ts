import {
  type HealthValue,
  isFailing,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import type { Row } from './toRow';

/**
 * The values of the filter `health` that find a row, each once.
 *
 * @param counts - whether the state of the component with this id counts
 */
export function healthValuesOf(
  { argoCd, argoCdUnread, summary }: Row,
  counts: (id: string) => boolean,
): HealthValue[] {
  const values: HealthValue[] = argoCdUnread ? ['unchecked'] : [];
  // Every component is Missing for a moment after it is switched on.
  const missingIsFault = summary.phase === 'Blocked' && summary.registered;
  let isBroken = false;
  for (const { id, state } of argoCd?.components ?? []) {
    if (!values.includes(state) && counts(id)) {
      values.push(state);
      isBroken ||=
        isFailing(state) || (state === 'Missing' && Boolean(missingIsFault));
    }
  }
  if (isBroken) {
    values.push('broken');
  }
  if (argoCd?.connection === 'unreachable') {
    values.push('unreachable');
  }
  return values;
}
