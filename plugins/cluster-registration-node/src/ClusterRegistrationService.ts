import type { BackstageCredentials } from '@backstage/backend-plugin-api';
import type {
  ChangePlan,
  ChangeRequest,
  ChangeResponse,
  CreateRequest,
  DecommissionRequest,
  DecommissionResponse,
  ImportPlan,
  ImportRequest,
  ImportResponse,
  PlanResponse,
  RequestResponse,
} from '@cluster-registration/backstage-plugin-cluster-registration-common';

/**
 * What every call takes.
 *
 * @public
 */
export type CallOptions = {
  /** Whose call this is. */
  credentials: BackstageCredentials;
  signal?: AbortSignal;
};

/**
 * Plans and submits requests, under the permissions of the caller.
 *
 * @public
 */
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
  /** Says what a change would do to each selected resource, and changes nothing. */
  planChange(request: ChangeRequest, options: CallOptions): Promise<ChangePlan>;
  /** Opens a change's pull requests, one for each target. A refusal throws. */
  submitChange(
    request: ChangeRequest,
    options: CallOptions,
  ): Promise<ChangeResponse>;
  /** Opens the pull request of the step that is due, if one is. */
  decommission(
    request: DecommissionRequest,
    options: CallOptions,
  ): Promise<DecommissionResponse>;
  /** Says where each cluster's import stands, and changes nothing. */
  planImport(request: ImportRequest, options: CallOptions): Promise<ImportPlan>;
  /** Opens the pull requests of the next steps. A refusal throws. */
  submitImport(
    request: ImportRequest,
    options: CallOptions,
  ): Promise<ImportResponse>;
}
