import type { ResourcesResponse } from '@cluster-registration/backstage-plugin-cluster-registration-common';
import type { FleetQuery } from '../useFleetQuery';
import type { RowSelection } from './useSelection';

export type TableProps = {
  fleet: ResourcesResponse;
  query: FleetQuery;
  selection: RowSelection;
  /** Whether the backend has stopped answering. */
  stale: boolean;
};
