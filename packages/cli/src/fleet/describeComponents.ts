import type { ArgoCdHealth } from '@cluster-registration/backstage-plugin-cluster-registration-common';
import { describeUnread } from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { table } from '../output/table';
import type { Resource } from './readFleet';

const CONNECTIONS: Record<ArgoCdHealth['connection'], string> = {
  reachable: 'Argo CD reaches the cluster.',
  unreachable: 'Argo CD cannot reach the cluster.',
  unknown: 'Whether Argo CD reaches the cluster is not known.',
};

/** What Argo CD says, with a line for each component. Nothing for a kind that it does not manage. */
export function describeComponents({
  argoCd,
  argoCdUnread,
}: Resource): string[] {
  const unread = argoCdUnread
    ? [`Components are not checked: ${describeUnread(argoCdUnread)}.`]
    : [];
  if (!argoCd) {
    return unread;
  }
  const rows = argoCd.components.map(({ id, state, version, message }) => [
    `  ${id}`,
    state,
    version ?? '-',
    message ?? '',
  ]);
  return [
    ...unread,
    CONNECTIONS[argoCd.connection],
    ...(rows.length ? ['Components:', table(rows)] : []),
  ];
}
