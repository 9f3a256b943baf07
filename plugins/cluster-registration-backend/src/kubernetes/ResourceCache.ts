import type { LoggerService } from '@backstage/backend-plugin-api';
import {
  type FollowEvent,
  type LiveResource,
  type ReadFailure,
  type ResourceType,
  collectionPath,
  followResources,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { isEqual, omit, pick } from 'lodash';
import { compact } from '../compact';
import { setOrDelete } from '../setOrDelete';
import type { Send } from './connect';

type Named = {
  metadata: { name: string; namespace?: string; resourceVersion?: string };
};

type ResourceCacheOptions<T> = {
  get: Send;
  type: ResourceType;
  /** By default, all. */
  namespace?: string;
  labelSelector?: string;
  /** The only paths to hold, beside those that name a resource. */
  keep?: string[];
  /** Makes what is held in place of a resource. It must not throw. An event that leaves that equal is dropped. */
  reduce?(resource: LiveResource): T;
  logger: LoggerService;
  /** Gets the names that changed, which are none if only the cache's state did. */
  onChange?: (names: string[]) => void;
  /** For an index over the cache. It is called for each change, before `onChange`. */
  onStore?(before: T | undefined, after: T | undefined): void;
  onFailure?(): void;
};

const IDENTITY = [
  'apiVersion',
  'kind',
  ...['name', 'namespace', 'uid', 'resourceVersion'].map(
    key => `metadata.${key}`,
  ),
];

/** Drops what is large and of no use to us. */
function slim<T extends LiveResource>(resource: T, keep?: string[]): T {
  if (keep) {
    return pick(resource, [...IDENTITY, ...keep]) as T;
  }
  const metadata = omit(
    resource.metadata,
    'managedFields',
  ) as LiveResource['metadata'];
  delete metadata.annotations?.[
    'kubectl.kubernetes.io/last-applied-configuration'
  ];
  return compact({ ...resource, metadata });
}

/** Every resource of one kind in one cluster, kept current by a watch. */
export class ResourceCache<T extends Named = LiveResource> {
  /** Whether it was ever listed, and whether the last attempt worked. */
  state: 'unread' | 'current' | 'stale' = 'unread';
  /** When the API server was last heard from, in milliseconds since 1970. */
  currentAt?: number;
  /** Since when it has failed to answer. */
  failingSince?: number;
  /** Since when it has denied the kind. An outage does not end that. */
  deniedSince?: number;
  /** Why the last attempt failed, if it did. */
  problem?: ReadFailure['reason'];

  private attempt?: AbortController;
  private byName = new Map<string, T[]>();

  constructor(private readonly options: ResourceCacheOptions<T>) {}

  get type(): ResourceType {
    return this.options.type;
  }

  /** Resolves once the signal aborts. */
  async follow(signal: AbortSignal): Promise<void> {
    const { get, type, namespace, labelSelector } = this.options;
    const selector = labelSelector
      ? `&${new URLSearchParams({ labelSelector })}`
      : '';
    while (!signal.aborted) {
      this.attempt = new AbortController();
      await followResources<T>({
        get: (query, inner) =>
          get(`${collectionPath(type, namespace)}?${query}${selector}`, inner),
        watchSeconds: 60,
        retrySeconds: 5,
        reduce: resource => this.reduced(resource),
        onEvent: event => this.handle(event),
        signal: AbortSignal.any([signal, this.attempt.signal]),
      });
    }
  }

  /** Gives up on the watch, which may be dead, and is stale until a fresh list comes. */
  interrupt(): void {
    if (this.attempt && this.answering) {
      this.fail('unreachable', 'The API server has stopped answering.');
      this.options.onFailure?.();
      this.attempt.abort();
    }
  }

  /** Whether the cluster last answered that it has no such kind. */
  get notInstalled(): boolean {
    return this.problem === 'not-installed' && this.state === 'current';
  }

  /** Like `notInstalled`, but also while it holds what it had before. */
  get deniesKind(): boolean {
    return this.problem === 'not-installed';
  }

  /** Whether the cluster answers, if only to deny the kind. */
  get answering(): boolean {
    return this.state === 'current' || this.deniesKind;
  }

  names(): Iterable<string> {
    return this.byName.keys();
  }

  named(name: string): T[] {
    return this.byName.get(name) ?? [];
  }

  all(): T[] {
    return [...this.byName.values()].flat();
  }

  private handle(event: FollowEvent<T>): void {
    if (event.type === 'failed') {
      this.fail(event.failure.reason, event.failure.message);
      this.options.onFailure?.();
      return;
    }
    this.currentAt = Date.now();
    if (event.type === 'listed') {
      const names = this.replaceAll(event.resources);
      // Where watches fail, a list comes every few seconds and mostly brings nothing new.
      const recovered = this.state !== 'current' || this.problem !== undefined;
      this.state = 'current';
      this.problem = this.failingSince = this.deniedSince = undefined;
      if (names.length || recovered) {
        this.options.onChange?.(names);
      }
    } else if (
      event.type !== 'confirmed' &&
      this.store(event.resource, event.type === 'deleted')
    ) {
      this.options.onChange?.([event.resource.metadata.name]);
    }
  }

  /** Done as each page of a list comes, so that a large fleet does not stall the portal. */
  private reduced(resource: LiveResource): T {
    const { keep, reduce } = this.options;
    if (reduce) {
      return reduce(resource);
    }
    const held = this.held(resource);
    return held?.metadata.resourceVersion ===
      resource.metadata.resourceVersion && held
      ? held
      : slim(resource as T & LiveResource, keep);
  }

  private held({ metadata }: Named): T | undefined {
    return this.named(metadata.name).find(
      each => each.metadata.namespace === metadata.namespace,
    );
  }

  /** Keeps the objects that did not change, and returns the names of the others. */
  private replaceAll(resources: T[]): string[] {
    const listed = new Set(resources.map(each => this.held(each)));
    return [
      ...this.all().filter(each => !listed.has(each) && this.store(each, true)),
      ...resources.filter(each => this.store(each, false)),
    ].map(({ metadata }) => metadata.name);
  }

  private fail(reason: ReadFailure['reason'], message: string): void {
    const { logger, type, onChange } = this.options;
    if (this.problem !== reason) {
      logger.warn(
        `Cannot list ${type.plural}.${type.group} (${reason}): ${message}`,
      );
    }
    this.problem = reason;
    if (reason !== 'not-installed') {
      this.state = this.state === 'unread' ? 'unread' : 'stale';
      this.failingSince ??= Date.now();
      return;
    }
    this.failingSince = undefined;
    this.deniedSince ??= Date.now();
    if (this.byName.size > 0) {
      // An API server that is starting says this too, so it removes nothing.
      this.state = 'stale';
    } else if (this.state !== 'current') {
      this.state = 'current';
      onChange?.([]);
    }
  }

  /** Returns whether that changed anything. */
  private store(resource: T, deleted: boolean): boolean {
    const { reduce, onStore } = this.options;
    const { name, resourceVersion } = resource.metadata;
    const before = this.held(resource);
    const isSame = reduce
      ? isEqual(before, resource)
      : before && before.metadata.resourceVersion === resourceVersion;
    if (deleted ? !before : isSame) {
      return false;
    }
    const after = deleted ? [] : [resource];
    const others = this.named(name).filter(each => each !== before);
    setOrDelete(this.byName, name, others.concat(after));
    onStore?.(before, after[0]);
    return true;
  }
}
