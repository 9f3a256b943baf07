import type { JsonObject } from '@backstage/types';
import { isJsonObject, objectOf } from '../../manifest/json';
import { apiVersionOf } from '../../manifest/resourceType';
import type { Manifest } from '../../manifest/types';
import type { ProfileData } from '../../profile/Profile';
import { ownChoices } from '../../schema/ownChoices';
import { topLevelFields, topLevelSchema } from '../../schema/topLevelFields';

type Parts = {
  metadata: {
    name: string;
    namespace?: string;
    labels?: JsonObject;
    annotations?: JsonObject;
  };
  spec?: JsonObject;
};

function sortedMap(field: string, map: unknown): JsonObject {
  return isJsonObject(map) && Object.keys(map).length
    ? { [field]: ownChoices(map, {}) }
    : {};
}

/** The one form in which the portal writes a manifest, and in which it compares two. */
export function buildManifest(parts: Parts, profile: ProfileData): Manifest {
  const { metadata } = parts;
  const namespace = metadata.namespace || profile.type.sharedNamespace;
  // A file that a person wrote can hold anything here.
  const spec = objectOf(parts.spec);
  const topLevel = topLevelSchema(profile.schema);
  return {
    apiVersion: apiVersionOf(profile.type),
    kind: profile.type.kind,
    metadata: {
      name: metadata.name,
      ...(namespace && { namespace }),
      ...sortedMap('labels', metadata.labels),
      ...sortedMap('annotations', metadata.annotations),
    },
    ...(topLevel
      ? ownChoices(topLevelFields({ ...parts, ...spec }), topLevel)
      : { spec: ownChoices(spec, profile.schema.properties?.spec ?? {}) }),
  };
}
