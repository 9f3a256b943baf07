import {
  AuthorizeResult,
  type PolicyDecision,
  isResourcePermission,
} from '@backstage/plugin-permission-common';
import type {
  PermissionPolicy,
  PolicyQuery,
  PolicyQueryUser,
} from '@backstage/plugin-permission-node';
import {
  clusterRegistrationConditions,
  createClusterRegistrationConditionalDecision,
} from '@cluster-registration/backstage-plugin-cluster-registration-backend';
import {
  RESOURCE_TYPE_CLUSTER_REGISTRATION,
  clusterRegistrationDoctorPermission,
} from '@cluster-registration/backstage-plugin-cluster-registration-common';

const PLATFORM_ONLY = [
  clusterRegistrationDoctorPermission.name,
  'kubernetes.proxy',
];

/** Keeps each team to the clusters that it owns, and the doctor and the proxy for the platform team. */
export class ClusterPolicy implements PermissionPolicy {
  async handle(
    { permission }: PolicyQuery,
    user?: PolicyQueryUser,
  ): Promise<PolicyDecision> {
    const claims = user?.info.ownershipEntityRefs ?? [];
    if (claims.includes('group:default/platform')) {
      return { result: AuthorizeResult.ALLOW };
    }
    if (isResourcePermission(permission, RESOURCE_TYPE_CLUSTER_REGISTRATION)) {
      return createClusterRegistrationConditionalDecision(
        permission,
        clusterRegistrationConditions.isOwner({ claims }),
      );
    }
    return PLATFORM_ONLY.includes(permission.name)
      ? { result: AuthorizeResult.DENY }
      : { result: AuthorizeResult.ALLOW };
  }
}
