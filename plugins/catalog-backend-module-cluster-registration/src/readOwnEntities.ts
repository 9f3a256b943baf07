import type { BackstageCredentials } from '@backstage/backend-plugin-api';
import {
  ANNOTATION_LOCATION,
  stringifyEntityRef,
} from '@backstage/catalog-model';
import type { CatalogService } from '@backstage/plugin-catalog-node';
import {
  PLUGIN_ID,
  parseResourceRef,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';

const PREFIX = `${PLUGIN_ID}:`;

/** The entities that this provider put into the catalog. Others may carry our annotation, but not our location. */
export async function readOwnEntities(
  catalog: CatalogService,
  credentials: BackstageCredentials,
): Promise<{ entityRef: string; profile: string }[]> {
  const pages = catalog.streamEntities(
    {
      filter: { kind: 'Resource' },
      fields: [
        'kind',
        'metadata.name',
        'metadata.namespace',
        'metadata.annotations',
      ],
    },
    { credentials },
  );
  const own = [];
  for await (const page of pages) {
    for (const entity of page) {
      const location = entity.metadata.annotations?.[ANNOTATION_LOCATION];
      const ref =
        location?.startsWith(PREFIX) &&
        parseResourceRef(location.slice(PREFIX.length));
      if (ref) {
        own.push({
          entityRef: stringifyEntityRef(entity),
          profile: ref.profile,
        });
      }
    }
  }
  return own;
}
