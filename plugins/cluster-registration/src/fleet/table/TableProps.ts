import type { ResourcesResponse } from '@cluster-registration/backstage-plugin-cluster-registration-common';
import type { FleetQuery } from '../useFleetQuery';
import type { Selection } from './useSelection';

export type TableProps = {
  fleet: ResourcesResponse;
  query: FleetQuery;
  selection: Selection;
  /** Whether the backend has stopped answering. */
  stale: boolean;
};
