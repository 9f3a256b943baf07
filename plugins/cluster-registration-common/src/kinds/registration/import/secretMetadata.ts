import type { JsonObject, JsonValue } from '@backstage/types';
import pickBy from 'lodash/pickBy';
import { isJsonObject, objectOf } from '../../../engine/manifest/json';
import type { SecretMetadata } from './generated/requests';
import { withoutToolKeys } from './toolKeys';

function textEntries(map: JsonValue | undefined): Record<string, string> {
  const entries = pickBy(objectOf(map), value => typeof value === 'string');
  return withoutToolKeys(entries as Record<string, string>);
}

/**
 * The names, labels and annotations in an export of Secrets: one, a list, or
 * bare metadata. Nothing else is kept, so what this returns may be sent on.
 */
export function secretMetadataIn(document: JsonObject): SecretMetadata[] {
  const { items, kind = 'Secret', metadata = document } = document;
  if (Array.isArray(items)) {
    return items.filter(isJsonObject).flatMap(secretMetadataIn);
  }
  if (
    kind !== 'Secret' ||
    !isJsonObject(metadata) ||
    typeof metadata.name !== 'string'
  ) {
    return [];
  }
  const { name, namespace } = metadata;
  return [
    {
      name,
      ...(typeof namespace === 'string' && { namespace }),
      labels: textEntries(metadata.labels),
      annotations: textEntries(metadata.annotations),
    },
  ];
}
