import { createServiceRef } from '@backstage/backend-plugin-api';
import type { ProfilesResponse } from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { createClientFactory } from './createClientFactory';
import type { CallOptions } from './ClusterRegistrationService';
import type { FleetListing, FleetState } from './fleetFeed';

/** What the catalog module reads. */
export interface FleetFeedService {
  /** The profiles from configuration, served or not. */
  listProfiles(options: CallOptions): Promise<ProfilesResponse>;
  listFleet(options: CallOptions): Promise<FleetListing>;
  /** Only the catalog may ask. */
  getFleetState(options: CallOptions): Promise<FleetState>;
}

export const fleetFeedServiceRef = createServiceRef<FleetFeedService>({
  id: 'cluster-registration.fleet-feed',
  defaultFactory: createClientFactory,
});
