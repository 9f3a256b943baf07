import { createApiRef } from '@backstage/core-plugin-api';
import type {
  CreateRequest,
  FormResponse,
  PlanResponse,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';

export interface ClusterRegistrationApi {
  getForm(profile?: string): Promise<FormResponse>;
  plan(request: CreateRequest): Promise<PlanResponse>;
  /** Reads a route of the backend. A refusal is thrown with the backend's own name and words. */
  get<T>(path: string, signal?: AbortSignal): Promise<T>;
  post<T>(path: string, body: object, signal?: AbortSignal): Promise<T>;
}

export const clusterRegistrationApiRef = createApiRef<ClusterRegistrationApi>({
  id: 'plugin.cluster-registration.client',
});
