import type { JsonObject } from '@backstage/types';
import {
  type FleetFilter,
  type FleetItem,
  type ResourceRef,
  type Summary,
  type UnreadableFile,
  formatResourceRef,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import type { Portal } from '../portal/Portal';

/** One resource, as `--json` prints it. */
export type Resource = FleetItem & {
  resourceRef: string;
  status?: Summary;
  /** The `status` of the resource in the cluster. Lists leave it out. */
  liveStatus?: JsonObject;
};

/** Tells resources of the same name apart. */
export type NameFilter = Partial<Omit<ResourceRef, 'name'>>;

type Item = FleetItem & { summary?: Summary };

const SOURCES = {
  git: 'Git',
  kubernetes: 'the management cluster',
  profile: 'a profile’s schema',
};

function describeOutage(sources: (keyof typeof SOURCES)[]): string | undefined {
  const names = [...new Set(sources)].map(source => SOURCES[source]);
  return names.length
    ? `The portal is up, but cannot reach ${names.join(' or ')}.`
    : undefined;
}

function toResource({ summary, ...item }: Item): Resource {
  return { resourceRef: formatResourceRef(item.ref), ...item, status: summary };
}

export async function listResources(
  portal: Portal,
  filter: FleetFilter,
): Promise<{
  items: Resource[];
  complete: boolean;
  outage?: string;
  unreadableFiles: UnreadableFile[];
}> {
  const {
    items,
    complete,
    outages = [],
    unreadableFiles = [],
  } = await portal.backend.listResources(filter, answer =>
    Array.isArray(answer.items),
  );
  return {
    items: items.map(toResource),
    complete,
    unreadableFiles,
    outage: describeOutage(outages.map(({ source }) => source)),
  };
}

/** With an `outage`, neither the resource's state nor its absence is certain. */
export async function readResource(
  portal: Portal,
  resourceRef: string,
): Promise<{ resource?: Resource; outage?: string }> {
  const { item, summary, live, unreachable } = await portal.backend.getResource(
    resourceRef,
    answer => Array.isArray(answer.unreachable),
  );
  return {
    resource: item && {
      ...toResource({ ...item, summary }),
      liveStatus: live?.status,
    },
    outage: describeOutage(unreachable),
  };
}
