import type { Entity } from '@backstage/catalog-model';
import { RESOURCE_ANNOTATION } from '@cluster-registration/backstage-plugin-cluster-registration-common';

/**
 * Whether the status card has something to show for an entity.
 *
 * @public
 */
export function hasClusterRegistration(entity: Entity): boolean {
  return Boolean(entity.metadata.annotations?.[RESOURCE_ANNOTATION]);
}
