import type { BackstageCredentials } from '@backstage/backend-plugin-api';
import type {
  CreateRequest,
  FleetResponse,
  PlanResponse,
  RequestResponse,
} from '@cluster-registration/backstage-plugin-cluster-registration-common';

/** @public */
export type CallOptions = {
  /** Whose call this is. */
  credentials: BackstageCredentials;
  signal?: AbortSignal;
};

/** @public */
export interface ClusterRegistrationService {
  /** Says what a request would do, and changes nothing. */
  planRequest(
    request: CreateRequest,
    options: CallOptions,
  ): Promise<PlanResponse>;
  /** Opens or updates the pull request. A refusal throws, naming each field at fault. */
  submitRequest(
    request: CreateRequest,
    options: CallOptions,
  ): Promise<RequestResponse>;
  listFleet(options: CallOptions): Promise<FleetResponse>;
}
