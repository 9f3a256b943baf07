import type { JsonObject } from '@backstage/types';
import { parseResourceRef } from '@cluster-registration/backstage-plugin-cluster-registration-common';

/** The resource that the template's values name. They can come from a link, so they may be anything. */
export function resourceIn(values: JsonObject | undefined): string | undefined {
  const resource = values?.resource;
  return typeof resource === 'string' && parseResourceRef(resource)
    ? resource
    : undefined;
}
