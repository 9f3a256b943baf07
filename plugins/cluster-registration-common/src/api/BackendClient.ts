import { ResponseError } from '@backstage/errors';
import type { DoctorResponse } from '../engine/doctor/types';
import type { DecommissionPlan } from '../engine/flows/decommission/types';
import type {
  ChangeRequest,
  CreateRequest,
  DecommissionRequest,
} from '../engine/generated/requests';
import type {
  ChangePlan,
  ChangeResponse,
  ChangeSubjectResponse,
} from './changeTypes';
import type { DecommissionResponse } from './decommissionTypes';
import { filterToQuery } from './filterQuery';
import type {
  PoolsResponse,
  ResourcesQuery,
  ResourcesResponse,
} from './fleetQuery';
import type { HistoryResponse } from './historyTypes';
import type { ProfilesResponse, ReferencesResponse } from './profileTypes';
import type {
  ChainResponse,
  ResourceResponse,
  ViewerTokenResponse,
} from './resourceTypes';
import type { FormResponse, PlanResponse, RequestResponse } from './types';

/** Authenticates a request, and sends it to a path under the plugin's base URL. */
export type BackendFetch<Options> = (
  path: string,
  init: {
    method: string;
    headers?: Record<string, string>;
    body?: string;
    cache?: 'no-store';
  },
  options: Options,
) => Promise<Response>;

function withQuery(
  path: string,
  values: Record<string, string | number | undefined>,
  query: URLSearchParams = new URLSearchParams(),
): string {
  for (const [name, value] of Object.entries(values)) {
    if (value !== undefined) {
      query.set(name, String(value));
    }
  }
  return `${path}?${query}`;
}

function encodeRef(ref: string): string {
  return ref.split('/').map(encodeURIComponent).join('/');
}

/**
 * The routes that serve every kind. A `ref` is `<target>/<profile>/<namespace>/<name>`.
 * A refusal is thrown with the backend's own name, message and `findings`.
 *
 * @typeParam Options - what each call hands to the fetch, such as a signal or credentials
 */
export class BackendClient<Options> {
  constructor(private readonly fetch: BackendFetch<Options>) {}

  listProfiles(options: Options): Promise<ProfilesResponse> {
    return this.get('/profiles', options);
  }

  getForm(
    profile: string | undefined,
    options: Options,
  ): Promise<FormResponse> {
    return this.get(withQuery('/form', { profile }), options);
  }

  listReferences(
    place: { profile: string; target: string; namespace?: string },
    options: Options,
  ): Promise<ReferencesResponse> {
    const { profile, target, namespace } = place;
    const path = withQuery('/references', { profile, target, namespace });
    return this.get(path, options);
  }

  planRequest(request: CreateRequest, options: Options): Promise<PlanResponse> {
    return this.post('/requests/plans', request, options);
  }

  submitRequest(
    request: CreateRequest,
    options: Options,
  ): Promise<RequestResponse> {
    return this.post('/requests', request, options);
  }

  getChangeSubject(
    ref: string,
    options: Options,
  ): Promise<ChangeSubjectResponse> {
    return this.get(`/changes/${encodeRef(ref)}`, options);
  }

  planChange(request: ChangeRequest, options: Options): Promise<ChangePlan> {
    return this.post('/changes/plans', request, options);
  }

  /** The same plan, from Git as the portal last read it. */
  followChange(request: ChangeRequest, options: Options): Promise<ChangePlan> {
    return this.post('/changes/plans?refresh=false', request, options);
  }

  submitChange(
    request: ChangeRequest,
    options: Options,
  ): Promise<ChangeResponse> {
    return this.post('/changes', request, options);
  }

  planDecommission(ref: string, options: Options): Promise<DecommissionPlan> {
    return this.get(`/decommissions/${encodeRef(ref)}`, options);
  }

  /** The same plan, from Git as the portal last read it. */
  followDecommission(ref: string, options: Options): Promise<DecommissionPlan> {
    return this.get(`/decommissions/${encodeRef(ref)}?refresh=false`, options);
  }

  decommission(
    request: DecommissionRequest,
    options: Options,
  ): Promise<DecommissionResponse> {
    return this.post('/decommissions', request, options);
  }

  listResources(
    { sort, offset, limit, ...filter }: ResourcesQuery,
    options: Options,
  ): Promise<ResourcesResponse> {
    const paging = { sort, offset, limit };
    const path = withQuery('/resources', paging, filterToQuery(filter));
    return this.get(path, options);
  }

  listPools(options: Options): Promise<PoolsResponse> {
    return this.get('/pools', options);
  }

  getResource(ref: string, options: Options): Promise<ResourceResponse> {
    return this.get(`/resources/${encodeRef(ref)}`, options);
  }

  /** Has the backend read Git first, which it otherwise polls. */
  refreshResource(ref: string, options: Options): Promise<ResourceResponse> {
    return this.get(`/resources/${encodeRef(ref)}?refresh=true`, options);
  }

  /** Answers once the resource's `version` is another than `after`, or in five seconds. */
  pollResource(
    ref: string,
    after: string,
    options: Options,
  ): Promise<ResourceResponse> {
    const path = withQuery(`/resources/${encodeRef(ref)}`, { after });
    // A browser's cache makes a request wait for an equal one of another tab.
    const init = { method: 'GET', cache: 'no-store' } as const;
    return this.fetch(path, init, options).then(readAnswer<ResourceResponse>);
  }

  getResourceChain(ref: string, options: Options): Promise<ChainResponse> {
    return this.get(`/resources/${encodeRef(ref)}/chain`, options);
  }

  getResourceHistory(ref: string, options: Options): Promise<HistoryResponse> {
    return this.get(`/resources/${encodeRef(ref)}/history`, options);
  }

  createViewerToken(
    ref: string,
    options: Options,
  ): Promise<ViewerTokenResponse> {
    return this.post(`/resources/${encodeRef(ref)}/token`, {}, options);
  }

  runDoctor(
    target: string | undefined,
    options: Options,
  ): Promise<DoctorResponse> {
    return this.get(withQuery('/doctor', { target }), options);
  }

  getDoctorAccess(options: Options): Promise<{ allowed: boolean }> {
    return this.get('/doctor/access', options);
  }

  protected get<T>(path: string, options: Options): Promise<T> {
    return this.fetch(path, { method: 'GET' }, options).then(readAnswer<T>);
  }

  protected post<T>(path: string, body: object, options: Options): Promise<T> {
    const init = {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify(body),
    };
    return this.fetch(path, init, options).then(readAnswer<T>);
  }
}

async function readAnswer<T>(response: Response): Promise<T> {
  if (!response.ok) {
    // The outer error only says "Request failed"; people need the backend's words.
    const { cause, body } = await ResponseError.fromResponse(response);
    // In the cause's own copy a finding's message is not enumerable, so JSON would lose it.
    throw Object.assign(cause, { findings: body.error.findings });
  }
  return response.json();
}
