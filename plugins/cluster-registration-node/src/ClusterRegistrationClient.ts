import type {
  AuthService,
  DiscoveryService,
} from '@backstage/backend-plugin-api';
import { ResponseError, ServiceUnavailableError } from '@backstage/errors';
import {
  type ChangePlan,
  type ChangeRequest,
  type ChangeResponse,
  type CreateRequest,
  type DecommissionRequest,
  type DecommissionResponse,
  PLUGIN_ID,
  type ImportPlan,
  type ImportRequest,
  type ImportResponse,
  type PlanResponse,
  type ProfilesResponse,
  type RequestResponse,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import type {
  CallOptions,
  ClusterRegistrationService,
} from './ClusterRegistrationService';
import { SERVICE_SUBJECT_HEADER } from './constants';
import type { FleetListing, FleetState } from './fleetFeed';
import type { FleetFeedService } from './fleetFeedServiceRef';

const GATEWAY_ERRORS = [502, 503, 504];

function noAnswer(reason: string): Error {
  return new ServiceUnavailableError(
    `The ${PLUGIN_ID} backend did not answer (${reason}). It is safe to try again: a second request finds what the first one did.`,
  );
}

export class ClusterRegistrationClient
  implements ClusterRegistrationService, FleetFeedService
{
  constructor(
    private readonly auth: AuthService,
    private readonly discovery: DiscoveryService,
  ) {}

  planRequest(
    request: CreateRequest,
    options: CallOptions,
  ): Promise<PlanResponse> {
    return this.call('/requests/plans', options, request);
  }

  submitRequest(
    request: CreateRequest,
    options: CallOptions,
  ): Promise<RequestResponse> {
    return this.call('/requests', options, request);
  }

  planChange(
    request: ChangeRequest,
    options: CallOptions,
  ): Promise<ChangePlan> {
    return this.call('/changes/plans', options, request);
  }

  submitChange(
    request: ChangeRequest,
    options: CallOptions,
  ): Promise<ChangeResponse> {
    return this.call('/changes', options, request);
  }

  decommission(
    request: DecommissionRequest,
    options: CallOptions,
  ): Promise<DecommissionResponse> {
    return this.call('/decommissions', options, request);
  }

  listProfiles(options: CallOptions): Promise<ProfilesResponse> {
    return this.call('/profiles', options);
  }

  planImport(
    request: ImportRequest,
    options: CallOptions,
  ): Promise<ImportPlan> {
    return this.call('/imports/plans', options, request);
  }

  submitImport(
    request: ImportRequest,
    options: CallOptions,
  ): Promise<ImportResponse> {
    return this.call('/imports', options, request);
  }

  listFleet(options: CallOptions): Promise<FleetListing> {
    return this.call('/fleet', options);
  }

  getFleetState(options: CallOptions): Promise<FleetState> {
    return this.call('/fleet/digest', options);
  }

  private async call<T>(
    path: string,
    { credentials, signal }: CallOptions,
    body?: object,
  ): Promise<T> {
    const subject = this.auth.isPrincipal(credentials, 'service')
      ? credentials.principal.subject
      : undefined;
    // A token that is restricted to other plugins cannot be passed on.
    const { token } = await this.auth.getPluginRequestToken({
      onBehalfOf: subject
        ? await this.auth.getOwnServiceCredentials()
        : credentials,
      targetPluginId: PLUGIN_ID,
    });
    const lost = (error: Error): never => {
      signal?.throwIfAborted();
      throw noAnswer(error.message);
    };
    const response = await fetch(
      `${await this.discovery.getBaseUrl(PLUGIN_ID)}${path}`,
      {
        method: body ? 'POST' : 'GET',
        headers: {
          authorization: `Bearer ${token}`,
          'content-type': 'application/json',
          ...(subject && {
            [SERVICE_SUBJECT_HEADER]: encodeURIComponent(subject),
          }),
        },
        body: JSON.stringify(body),
        signal,
      },
    ).catch(lost);
    const isJson = response.headers.get('content-type')?.includes('json');
    if (GATEWAY_ERRORS.includes(response.status) && !isJson) {
      await response.body?.cancel();
      throw noAnswer(`a gateway said ${response.status}`);
    }
    if (!response.ok) {
      // The outer error only says "Request failed"; people need the backend's words.
      const error = await ResponseError.fromResponse(response);
      throw error.cause;
    }
    return JSON.parse(await response.text().catch(lost));
  }
}
