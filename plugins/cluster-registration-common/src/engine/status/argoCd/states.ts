import type {
  ArgoCdHealth,
  ArgoCdStatus,
  ArgoCdUnread,
  ComponentState,
} from './types';

const WORST_FIRST: ComponentState[] = [
  'Failed',
  'Degraded',
  'Unknown',
  'Missing',
  'Removing',
  'Progressing',
  'Healthy',
];

/** The first of those in the worst state. */
export function worstOf<T extends { state: ComponentState }>(
  items: [T, ...T[]],
): T {
  return items.reduce((worst, each) =>
    WORST_FIRST.indexOf(each.state) < WORST_FIRST.indexOf(worst.state)
      ? each
      : worst,
  );
}

/** Whether Argo CD reports a fault. A component can be Missing or Unknown without one. */
export function isFailing(state: ComponentState): boolean {
  return state === 'Failed' || state === 'Degraded';
}

/** Whether Argo CD is meant to be read and is not, so that nothing is Ready. */
export function isOutage(unread: ArgoCdUnread | undefined): boolean {
  return unread === 'pending' || unread === 'unreachable';
}

export function describeUnread(unread: ArgoCdUnread): string {
  return {
    forbidden: 'the portal may not read Argo CD',
    'not-installed': 'the portal finds no Argo CD',
    'other-platform':
      'the portal reads only Argo CD, and this kind is no cluster of it',
    pending: 'Argo CD has not been read yet',
    unreachable: 'Argo CD cannot be read at the moment',
  }[unread];
}

/** Without the Applications. */
export function argoCdHealthOf(
  status: ArgoCdStatus | undefined,
): ArgoCdHealth | undefined {
  return (
    status && {
      connection: status.connection,
      components: status.components.map(({ id, state, version, message }) => ({
        id,
        state,
        version,
        message,
      })),
    }
  );
}
