import {
  createConditionExports,
  createPermissionResourceRef,
  createPermissionRule,
} from '@backstage/plugin-permission-node';
import {
  PLUGIN_ID,
  RESOURCE_TYPE_CLUSTER_REGISTRATION,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { z } from 'zod';

/**
 * What a permission rule sees of a resource.
 *
 * @public
 */
export type OwnedResource = { owner?: string };

export const resourceRef = createPermissionResourceRef<
  OwnedResource,
  { owners: string[] }
>().with({
  pluginId: PLUGIN_ID,
  resourceType: RESOURCE_TYPE_CLUSTER_REGISTRATION,
});

export const rules = {
  isOwner: createPermissionRule({
    name: 'IS_OWNER',
    description: 'Allows resources that one of the claims owns',
    resourceRef,
    paramsSchema: z.object({
      claims: z
        .array(z.string())
        .describe('Entity references of users and groups'),
    }),
    apply: ({ owner }, { claims }) =>
      claims.some(claim => claim.toLowerCase() === owner),
    toQuery: ({ claims }) => ({ owners: claims }),
  }),
};

const exported = createConditionExports({ resourceRef, rules });

/**
 * The conditions that a permission policy can put on our permissions.
 *
 * @public
 */
export const clusterRegistrationConditions = exported.conditions;

/**
 * Makes a policy's decision from such conditions.
 *
 * @public
 */
export const createClusterRegistrationConditionalDecision =
  exported.createConditionalDecision;
