import type { JsonObject } from '@backstage/types';
import {
  type ArgoCdHealth,
  type ArgoCdUnread,
  type AccessEntry,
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
  /** The ids of those that are switched on. Only lists have it. */
  components?: string[];
  /** Absent where Argo CD is not read. */
  argoCd?: ArgoCdHealth;
  /** Why it is not. Lists leave it out. */
  argoCdUnread?: ArgoCdUnread;
  /** The `status` of the resource in the cluster. Lists leave it out. */
  liveStatus?: JsonObject;
  /** Lists leave it out too. */
  access?: AccessEntry[];
};

/** Tells resources of the same name apart. */
export type NameFilter = Partial<Omit<ResourceRef, 'name'>>;

type Item = FleetItem & { summary?: Summary };

const SOURCES = {
  git: 'Git',
  kubernetes: 'the management cluster',
  profile: 'a profile’s schema',
  argoCd: 'Argo CD',
  components: 'the component catalogue',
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
  /** Whether no resource can be missing from it, though states may be old. */
  exhaustive: boolean;
  unchecked: number;
  outage?: string;
  unreadableFiles: UnreadableFile[];
}> {
  const {
    items,
    complete,
    unchecked = 0,
    outages = [],
    unreadableFiles = [],
  } = await portal.backend.listResources(filter, answer =>
    Array.isArray(answer.items),
  );
  const sources: (keyof typeof SOURCES)[] = outages.map(({ source }) => source);
  return {
    items: items.map(toResource),
    complete,
    exhaustive:
      complete ||
      (sources.length > 0 &&
        sources.every(source => ['argoCd', 'components'].includes(source))),
    unchecked,
    unreadableFiles,
    outage: describeOutage(sources),
  };
}

/**
 * With an `outage`, neither the resource's state nor its absence is certain.
 *
 * @param refresh - has the portal read Git first, which it otherwise polls
 */
export async function readResource(
  portal: Portal,
  resourceRef: string,
  refresh?: true,
): Promise<{ resource?: Resource; outage?: string }> {
  const { item, summary, argoCd, evidence, live, access, unreachable } =
    await portal.backend[refresh ? 'refreshResource' : 'getResource'](
      resourceRef,
      answer => Array.isArray(answer.unreachable),
    );
  return {
    resource: item && {
      ...toResource({ ...item, summary }),
      argoCd,
      argoCdUnread: evidence?.argoCdUnread,
      liveStatus: live?.status,
      access,
    },
    outage: describeOutage(unreachable),
  };
}
