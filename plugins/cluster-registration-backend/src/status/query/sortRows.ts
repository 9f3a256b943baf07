import {
  type FleetOrder,
  type ShownPhase,
  shownPhase,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { groupBy } from 'lodash';
import { compareText } from '../rows/compareText';
import type { Row } from '../rows/toRow';

const MOST_URGENT_FIRST: ShownPhase[] = [
  'Blocked',
  'Proposed',
  'Merged',
  'Provisioning',
  'Decommissioning',
  'Exists',
  'Ready',
];

const KEYS: Record<Exclude<FleetOrder, 'name'>, (row: Row) => string> = {
  phase: row => String(MOST_URGENT_FIRST.indexOf(shownPhase(row.summary))),
  owner: row => row.owner ?? '',
  pool: row => row.pool?.name ?? '',
};

/** @param rows - in the order of their names, which equal rows keep */
export function sortRows(
  rows: Row[],
  order: FleetOrder,
  reversed: boolean,
): Row[] {
  if (order === 'name') {
    return reversed ? [...rows].reverse() : rows;
  }
  return Object.entries(groupBy(rows, KEYS[order]))
    .sort(([a], [b]) => (reversed ? compareText(b, a) : compareText(a, b)))
    .flatMap(([, group]) => group);
}
