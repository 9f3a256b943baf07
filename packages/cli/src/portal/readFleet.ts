import type { JsonObject } from '@backstage/types';
import {
  type FleetFilter,
  type FleetItem,
  PLUGIN_ID,
  type ResourceRef,
  type ResourceResponse,
  type Summary,
  filterToQuery,
  formatResourceRef,
} from '@cluster-registration/backstage-plugin-cluster-registration-common';
import type { Portal } from './Portal';

/** One resource, as `--json` prints it. */
export type Resource = FleetItem & {
  resourceRef: string;
  status?: Summary;
  /** The `status` of the resource in the cluster. Lists leave it out. */
  liveStatus?: JsonObject;
};

export type Scope = Partial<Omit<ResourceRef, 'name'>>;

type Item = FleetItem & { summary?: Summary };

const SOURCES = { git: 'Git', kubernetes: 'the management cluster' };

function toResource({ summary, ...item }: Item): Resource {
  return { resourceRef: formatResourceRef(item.ref), ...item, status: summary };
}

export async function listResources(
  portal: Portal,
  filter: FleetFilter,
): Promise<{ items: Resource[]; complete: boolean }> {
  const { items, complete } = await portal.call<{
    items: Item[];
    complete: boolean;
  }>(`/${PLUGIN_ID}/resources?${filterToQuery(filter)}`, answer =>
    Array.isArray(answer.items),
  );
  return { items: items.map(toResource), complete };
}

/** With an `outage`, neither the resource's state nor its absence is certain. */
export async function readResource(
  portal: Portal,
  resourceRef: string,
): Promise<{ resource?: Resource; outage?: string }> {
  const { item, summary, status, unreachable } =
    await portal.call<ResourceResponse>(
      `/${PLUGIN_ID}/resources/${resourceRef}`,
      answer => Array.isArray(answer.unreachable),
    );
  const sources = unreachable.map(source => SOURCES[source]).join(' or ');
  return {
    resource: item && {
      ...toResource({ ...item, summary }),
      liveStatus: status,
    },
    outage: sources ? `The portal cannot reach ${sources}.` : undefined,
  };
}
