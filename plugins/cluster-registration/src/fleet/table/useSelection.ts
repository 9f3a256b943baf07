import {
  type FleetFilter,
  type FleetRow,
  filterToQuery,
  formatResourceRef,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import difference from 'lodash/difference';
import union from 'lodash/union';
import xor from 'lodash/xor';
import { useState } from 'react';

type Chosen = string[] | 'all';

export type RowSelection = {
  /** Resources as the entity annotation names them, or all that match the filter. */
  chosen: Chosen;
  /** How much of what can be changed on this page is selected. Absent if nothing can be. */
  page?: 'none' | 'some' | 'all';
  has(row: FleetRow): boolean;
  toggle(row: FleetRow): void;
  togglePage(): void;
  choose(chosen: Chosen): void;
};

const keyOf = ({ ref }: FleetRow): string => formatResourceRef(ref);

/** Survives paging. Another filter clears it, so that no hidden row is changed. */
export function useSelection(
  rows: FleetRow[],
  filter: FleetFilter,
): RowSelection {
  const scope = filterToQuery(filter).toString();
  const [state, setState] = useState<{ scope: string; chosen: Chosen }>({
    scope,
    chosen: [],
  });
  if (state.scope !== scope) {
    setState({ scope, chosen: [] });
  }
  const { chosen } = state;
  const choose = (next: Chosen): void => setState({ scope, chosen: next });
  const onPage = rows.filter(row => row.may.change).map(keyOf);
  const keys = chosen === 'all' ? onPage : chosen;
  const left = difference(onPage, keys).length;
  const partly = left < onPage.length ? 'some' : 'none';
  const page = left === 0 ? 'all' : partly;
  return {
    chosen,
    page: onPage.length ? page : undefined,
    has: row => keys.includes(keyOf(row)),
    toggle: row => choose(xor(keys, [keyOf(row)])),
    togglePage: () =>
      choose(left ? union(keys, onPage) : difference(keys, onPage)),
    choose,
  };
}
