import type { DiscoveryApi, FetchApi } from '@backstage/core-plugin-api';
import { AuthenticationError } from '@backstage/errors';
import {
  type CreateRequest,
  type FormResponse,
  PLUGIN_ID,
  type PlanResponse,
  RegistrationClient,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';

// Every field of the form asks for the same answer at the same moment.
const FORM_SHARED_FOR_MS = 10_000;
const TIMEOUT_MS = 30_000;

export class ClusterRegistrationClient extends RegistrationClient<AbortSignal | void> {
  private readonly forms = new Map<string, Promise<FormResponse>>();
  private readonly plans = new Map<string, Promise<PlanResponse>>();

  constructor(discovery: DiscoveryApi, fetchApi: FetchApi) {
    super(async (path, init, signal) => {
      const timeout = AbortSignal.timeout(TIMEOUT_MS);
      const response = await fetchApi.fetch(
        `${await discovery.getBaseUrl(PLUGIN_ID)}${path}`,
        {
          ...init,
          signal: signal ? AbortSignal.any([signal, timeout]) : timeout,
        },
      );
      // A gateway that signs people in answers in words of its own.
      if (response.status === 401) {
        throw new AuthenticationError(
          'Your session has expired. Reload the page, and sign in again.',
        );
      }
      return response;
    });
  }

  getForm(profile: string = ''): Promise<FormResponse> {
    let form = this.forms.get(profile);
    if (!form) {
      const forget = (): boolean => this.forms.delete(profile);
      form = super.getForm(profile);
      form.then(() => setTimeout(forget, FORM_SHARED_FOR_MS), forget);
      this.forms.set(profile, form);
    }
    return form;
  }

  planRequest(request: CreateRequest): Promise<PlanResponse> {
    // Several fields ask the same at once.
    const key = JSON.stringify(request);
    const plan =
      this.plans.get(key) ??
      super.planRequest(request).finally(() => this.plans.delete(key));
    this.plans.set(key, plan);
    return plan;
  }
}
