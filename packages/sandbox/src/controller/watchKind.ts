import { setTimeout as sleep } from 'node:timers/promises';
import type { KubernetesClient } from '../kubernetes/KubernetesClient';
import type { Kind, Resource } from '../kubernetes/types';

export type KindListener = {
  /** The watch (re)started from this list. Anything may have changed before it. */
  onList(items: Resource[]): void;
  onChange(resource: Resource, gone: boolean): void;
  onError(error: unknown): void;
};

const RECONNECT_MS = 500;

/** Follows one kind in all namespaces until `signal` aborts, through outages too. */
export async function watchKind(
  client: KubernetesClient,
  kind: Kind,
  listener: KindListener,
  signal: AbortSignal,
): Promise<void> {
  while (!signal.aborted) {
    try {
      const { items, resourceVersion } = await client.snapshot(kind);
      listener.onList(items);
      for await (const event of client.watch(kind, resourceVersion, signal)) {
        listener.onChange(event.object, event.type === 'DELETED');
      }
    } catch (error) {
      if (!signal.aborted) {
        listener.onError(error);
      }
    }
    await sleep(RECONNECT_MS, undefined, { signal }).catch(() => {});
  }
}
