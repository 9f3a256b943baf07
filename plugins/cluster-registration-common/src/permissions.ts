import {
  type BasicPermission,
  type ResourcePermission,
  createPermission,
} from '@backstage/plugin-permission-common';

/**
 * The resource type of everything that the portal serves.
 *
 * @public
 */
export const RESOURCE_TYPE_CLUSTER_REGISTRATION =
  'cluster-registration-resource';

/**
 * A permission whose conditions see the resource's owner.
 *
 * @public
 */
export type ClusterRegistrationPermission = ResourcePermission<
  typeof RESOURCE_TYPE_CLUSTER_REGISTRATION
>;

function permission(
  verb: string,
  action: 'read' | 'create' | 'update' | 'delete',
): ClusterRegistrationPermission {
  return createPermission({
    name: `cluster-registration.resource.${verb}`,
    attributes: { action },
    resourceType: RESOURCE_TYPE_CLUSTER_REGISTRATION,
  });
}

/**
 * What a permission policy can allow or deny, on top of a target's `access`.
 * For `create`, a condition sees the owner that the request names.
 *
 * @public
 */
export const clusterRegistrationPermissions = {
  read: permission('read', 'read'),
  create: permission('create', 'create'),
  change: permission('change', 'update'),
  decommission: permission('decommission', 'delete'),
} as const;

/**
 * Guards the doctor, on top of a target's `readers` and privileged teams.
 *
 * @public
 */
export const clusterRegistrationDoctorPermission: BasicPermission =
  createPermission({
    name: 'cluster-registration.doctor.run',
    attributes: { action: 'read' },
  });
