/** On a manifest: the entity reference of the team that owns it. */
export const OWNER_ANNOTATION = 'backstage.io/owner';

/** On a manifest: what the resource is for. Kubernetes defines this key. */
export const DESCRIPTION_ANNOTATION = 'kubernetes.io/description';

/**
 * On a catalog entity: `<target>/<profile>/<namespace>/<name>`.
 *
 * @public
 */
export const RESOURCE_ANNOTATION = 'cluster-registration/resource';

/** On a manifest: the mode in which it is being decommissioned. The first step writes it. */
export const DECOMMISSION_ANNOTATION = 'cluster-registration/decommission';
