import { setMaxListeners } from 'node:events';
import type { KubernetesClient } from '../kubernetes/KubernetesClient';
import { hasStatus } from '../kubernetes/KubernetesError';
import { kindKey, parseResourceKey, resourceKey } from '../kubernetes/keys';
import type { Kind, Resource, ResourceRef } from '../kubernetes/types';
import { Applier } from './Applier';
import { Dependencies } from './Dependencies';
import type { Log, Running } from './Simulator';
import { watchKind } from './watchKind';
import { WorkQueue } from './WorkQueue';

/** Whatever is read through this is watched, and a change to it reconciles the reader again. */
export type ReconcileContext = {
  client: KubernetesClient;
  get<T = Resource>(ref: ResourceRef): Promise<T | undefined>;
  list<T = Resource>(kind: Kind): Promise<T[]>;
  apply: Applier['apply'];
  requeueAfter(delayMs: number): void;
  log: Log;
};

export type ControllerOptions<T> = {
  client: KubernetesClient;
  kind: Kind;
  log: Log;
  /** An error is logged, and the resource is tried again later. */
  reconcile(resource: T, context: ReconcileContext): Promise<void>;
};

/** Reconciles every resource of a kind whenever it, or something it read, changes. */
export function startController<T>(options: ControllerOptions<T>): Running {
  const { client, log } = options;
  const stopped = new AbortController();
  setMaxListeners(Infinity, stopped.signal);
  const watches = new Map<string, Promise<void>>();
  const applier = new Applier(client);
  const dependencies = new Dependencies();
  const queue = new WorkQueue(reconcile, (key, error) => {
    // A conflict only means that a newer version is on its way.
    if (!hasStatus(error, 409)) {
      log(`${key}: ${error}`);
    }
  });

  function wakeReaders(subject: string): void {
    dependencies.readers(subject).forEach(reader => queue.add(reader));
  }

  function follow(kind: Kind): void {
    const key = kindKey(kind);
    if (watches.has(key)) {
      return;
    }
    const isOwn = key === kindKey(options.kind);
    const onChange = (resource: Resource) => {
      if (isOwn) {
        queue.add(resourceKey(resource));
      }
      wakeReaders(resourceKey(resource));
      wakeReaders(`every ${key}`);
    };
    const listener = {
      onChange,
      onList(items: Resource[]) {
        items.forEach(onChange);
        // The list does not show what was deleted before it.
        wakeReaders(`any ${key}`);
      },
      onError: (error: unknown) => log(`Watching ${key}: ${error}`),
    };
    watches.set(key, watchKind(client, kind, listener, stopped.signal));
  }

  async function reconcile(key: string): Promise<void> {
    dependencies.forget(key);
    const resource = await client.get<T>(parseResourceKey(key));
    if (!resource) {
      return;
    }
    const dependOn = (kind: Kind, subject: string) => {
      dependencies.add(key, subject);
      dependencies.add(key, `any ${kindKey(kind)}`);
      follow(kind);
    };
    await options.reconcile(resource, {
      client,
      async get(ref) {
        dependOn(ref, resourceKey(await client.normalize(ref)));
        return client.get(ref);
      },
      list(kind) {
        dependOn(kind, `every ${kindKey(kind)}`);
        return client.list(kind);
      },
      apply: (...args) => applier.apply(...args),
      requeueAfter: delayMs => queue.addAfter(key, delayMs),
      log: message => log(`${key}: ${message}`),
    });
  }

  follow(options.kind);
  return {
    async stop() {
      stopped.abort();
      await queue.stop();
      await Promise.all(watches.values());
    },
  };
}
