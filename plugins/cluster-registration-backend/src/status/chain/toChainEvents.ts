import type { JsonValue } from '@backstage/types';
import type { ChainEvent } from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { orderBy } from 'lodash';

const NEWEST = 20;

type KubernetesEvent = {
  type?: string;
  reason?: string;
  message?: string;
  count?: number;
  lastTimestamp?: string | null;
  eventTime?: string | null;
  series?: { count: number; lastObservedTime: string };
  metadata: { creationTimestamp?: string };
};

/** Events that were written through the newer API keep their count and time elsewhere. */
export function toChainEvents(list: JsonValue | undefined): ChainEvent[] {
  const { items = [] } = (list ?? {}) as { items?: KubernetesEvent[] };
  const events = items.map(({ series, metadata, ...event }): ChainEvent => ({
    type: event.type === 'Warning' ? 'Warning' : 'Normal',
    reason: event.reason ?? '',
    message: event.message ?? '',
    count: series?.count ?? event.count ?? 1,
    at:
      series?.lastObservedTime ??
      event.lastTimestamp ??
      event.eventTime ??
      metadata.creationTimestamp,
  }));
  return orderBy(events, ({ at = '' }) => Date.parse(at), 'desc').slice(
    0,
    NEWEST,
  );
}
