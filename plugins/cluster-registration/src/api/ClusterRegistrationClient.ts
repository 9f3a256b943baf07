import type { DiscoveryApi, FetchApi } from '@backstage/core-plugin-api';
import { AuthenticationError, ResponseError } from '@backstage/errors';
import {
  type CreateRequest,
  type FormResponse,
  PLUGIN_ID,
  type PlanResponse,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import type { ClusterRegistrationApi } from './ClusterRegistrationApi';

// Every field of the form asks for the same answer at the same moment.
const FORM_SHARED_FOR_MS = 10_000;
const TIMEOUT_MS = 30_000;

export class ClusterRegistrationClient implements ClusterRegistrationApi {
  private readonly forms = new Map<string, Promise<FormResponse>>();
  private readonly plans = new Map<string, Promise<PlanResponse>>();

  constructor(
    private readonly discovery: DiscoveryApi,
    private readonly fetchApi: FetchApi,
  ) {}

  getForm(profile: string = ''): Promise<FormResponse> {
    let form = this.forms.get(profile);
    if (!form) {
      const forget = (): boolean => this.forms.delete(profile);
      form = this.get<FormResponse>(
        `/form?${new URLSearchParams({ profile })}`,
      );
      form.then(() => setTimeout(forget, FORM_SHARED_FOR_MS), forget);
      this.forms.set(profile, form);
    }
    return form;
  }

  plan(request: CreateRequest): Promise<PlanResponse> {
    // Several fields ask the same at once.
    const key = JSON.stringify(request);
    const plan =
      this.plans.get(key) ??
      this.post<PlanResponse>('/requests/plans', request).finally(() =>
        this.plans.delete(key),
      );
    this.plans.set(key, plan);
    return plan;
  }

  get<T>(path: string, signal?: AbortSignal): Promise<T> {
    return this.call(path, undefined, signal);
  }

  post<T>(path: string, body: object, signal?: AbortSignal): Promise<T> {
    return this.call(path, body, signal);
  }

  private async call<T>(
    path: string,
    body?: object,
    signal?: AbortSignal,
  ): Promise<T> {
    const timeout = AbortSignal.timeout(TIMEOUT_MS);
    const response = await this.fetchApi.fetch(
      `${await this.discovery.getBaseUrl(PLUGIN_ID)}${path}`,
      {
        signal: signal ? AbortSignal.any([signal, timeout]) : timeout,
        ...(body && {
          method: 'POST',
          headers: { 'content-type': 'application/json' },
          body: JSON.stringify(body),
        }),
      },
    );
    // A gateway that signs people in answers in words of its own.
    if (response.status === 401) {
      throw new AuthenticationError(
        'Your session has expired. Reload the page, and sign in again.',
      );
    }
    if (!response.ok) {
      // The outer error only says "Request failed"; people need the backend's words.
      throw (await ResponseError.fromResponse(response)).cause;
    }
    return response.json();
  }
}
