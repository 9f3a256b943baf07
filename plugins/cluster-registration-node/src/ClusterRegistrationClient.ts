import type {
  AuthService,
  BackstageCredentials,
  DiscoveryService,
} from '@backstage/backend-plugin-api';
import { ServiceUnavailableError } from '@backstage/errors';
import {
  PLUGIN_ID,
  RegistrationClient,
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

async function headersFor(
  credentials: BackstageCredentials,
  auth: AuthService,
): Promise<Record<string, string>> {
  const subject = auth.isPrincipal(credentials, 'service')
    ? credentials.principal.subject
    : undefined;
  // A token that is restricted to other plugins cannot be passed on.
  const { token } = await auth.getPluginRequestToken({
    onBehalfOf: subject ? await auth.getOwnServiceCredentials() : credentials,
    targetPluginId: PLUGIN_ID,
  });
  return {
    authorization: `Bearer ${token}`,
    ...(subject && { [SERVICE_SUBJECT_HEADER]: encodeURIComponent(subject) }),
  };
}

/** Reads a good answer to its end, so that one which is cut off counts as an outage too. */
async function fetchWhole(url: string, init: RequestInit): Promise<Response> {
  const lost = (error: Error): never => {
    init.signal?.throwIfAborted();
    throw noAnswer(error.message);
  };
  const response = await fetch(url, init).catch(lost);
  const isJson = response.headers.get('content-type')?.includes('json');
  if (GATEWAY_ERRORS.includes(response.status) && !isJson) {
    await response.body?.cancel();
    throw noAnswer(`a gateway said ${response.status}`);
  }
  return response.ok
    ? new Response(await response.arrayBuffer().catch(lost))
    : response;
}

/** Calls the backend on behalf of each call's credentials. */
export class ClusterRegistrationClient
  extends RegistrationClient<CallOptions>
  implements ClusterRegistrationService, FleetFeedService
{
  constructor(auth: AuthService, discovery: DiscoveryService) {
    super(async (path, init, { credentials, signal }) => {
      const headers = {
        ...init.headers,
        ...(await headersFor(credentials, auth)),
      };
      const url = `${await discovery.getBaseUrl(PLUGIN_ID)}${path}`;
      return fetchWhole(url, { ...init, headers, signal });
    });
  }

  listFleet(options: CallOptions): Promise<FleetListing> {
    return this.get('/fleet', options);
  }

  getFleetState(options: CallOptions): Promise<FleetState> {
    return this.get('/fleet/digest', options);
  }
}
