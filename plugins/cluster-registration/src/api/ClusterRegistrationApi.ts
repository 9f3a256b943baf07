import { createApiRef } from '@backstage/core-plugin-api';
import type {
  CreateRequest,
  FormResponse,
  PlanResponse,
  ResourceResponse,
} from '@cluster-registration/backstage-plugin-cluster-registration-common';

export interface ClusterRegistrationApi {
  getForm(profile?: string): Promise<FormResponse>;
  plan(request: CreateRequest): Promise<PlanResponse>;
  /** @param resourceRef - as the entity's annotation holds it */
  getResource(resourceRef: string): Promise<ResourceResponse>;
}

export const clusterRegistrationApiRef = createApiRef<ClusterRegistrationApi>({
  id: 'plugin.cluster-registration.client',
});
