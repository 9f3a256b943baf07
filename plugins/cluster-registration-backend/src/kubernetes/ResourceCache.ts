import type { LoggerService } from '@backstage/backend-plugin-api';
import {
  type FollowEvent,
  type LiveResource,
  type ResourceType,
  collectionPath,
  followResources,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { omit, pick } from 'lodash';
import { compact } from '../compact';
import { setOrDelete } from '../setOrDelete';
import type { Send } from './connect';

type ResourceCacheOptions = {
  get: Send;
  type: ResourceType;
  labelSelector?: string;
  /** The only paths to hold, beside those that name a resource. */
  keep?: string[];
  logger: LoggerService;
  /** Gets the names that changed, which are none if only the cache's state did. */
  onChange?: (names: string[]) => void;
};

const IDENTITY = [
  'apiVersion',
  'kind',
  ...['name', 'namespace', 'uid', 'resourceVersion'].map(
    key => `metadata.${key}`,
  ),
];

/** Drops what is large and of no use to us. */
function slim(resource: LiveResource, keep?: string[]): LiveResource {
  if (keep) {
    return pick(resource, [...IDENTITY, ...keep]) as LiveResource;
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
export class ResourceCache {
  /** Whether it was ever listed, and whether the last attempt worked. */
  state: 'unread' | 'current' | 'stale' = 'unread';
  /** When the API server was last heard from, in milliseconds since 1970. */
  currentAt?: number;
  /** Since when it has failed to answer. */
  failingSince?: number;
  /** Since when it has denied the kind. An outage does not end that. */
  deniedSince?: number;

  private attempt?: AbortController;
  private byName = new Map<string, LiveResource[]>();
  private lastProblem?: string;

  constructor(private readonly options: ResourceCacheOptions) {}

  /** Resolves once the signal aborts. */
  async follow(signal: AbortSignal): Promise<void> {
    const { get, type, labelSelector } = this.options;
    const selector = labelSelector
      ? `&${new URLSearchParams({ labelSelector })}`
      : '';
    while (!signal.aborted) {
      this.attempt = new AbortController();
      await followResources({
        get: (query, inner) =>
          get(`${collectionPath(type)}?${query}${selector}`, inner),
        watchSeconds: 60,
        retrySeconds: 5,
        onEvent: event => this.handle(event),
        signal: AbortSignal.any([signal, this.attempt.signal]),
      });
    }
  }

  /** Gives up on the watch, which may be dead, and is stale until a fresh list comes. */
  interrupt(): void {
    if (this.attempt && this.answering) {
      this.fail('unreachable', 'The API server has stopped answering.');
      this.attempt.abort();
    }
  }

  /** Whether the cluster last answered that it has no such kind. */
  get notInstalled(): boolean {
    return this.lastProblem === 'not-installed' && this.state === 'current';
  }

  /** Like `notInstalled`, but also while it holds what it had before. */
  get deniesKind(): boolean {
    return this.lastProblem === 'not-installed';
  }

  /** Whether the cluster answers, if only to deny the kind. */
  get answering(): boolean {
    return this.state === 'current' || this.deniesKind;
  }

  names(): Iterable<string> {
    return this.byName.keys();
  }

  named(name: string): LiveResource[] {
    return this.byName.get(name) ?? [];
  }

  all(): LiveResource[] {
    return [...this.byName.values()].flat();
  }

  private handle(event: FollowEvent): void {
    if (event.type === 'failed') {
      this.fail(event.failure.reason, event.failure.message);
      return;
    }
    this.currentAt = Date.now();
    if (event.type === 'listed') {
      const names = this.replaceAll(event.resources);
      // Where watches fail, a list comes every few seconds and mostly brings nothing new.
      const recovered =
        this.state !== 'current' || this.lastProblem !== undefined;
      this.state = 'current';
      this.lastProblem = this.failingSince = this.deniedSince = undefined;
      if (names.length || recovered) {
        this.options.onChange?.(names);
      }
    } else if (event.type !== 'confirmed') {
      this.store(event.resource, event.type === 'deleted');
      this.options.onChange?.([event.resource.metadata.name]);
    }
  }

  /** Keeps the objects that did not change, and returns the names of the others. */
  private replaceAll(resources: LiveResource[]): string[] {
    const gone = new Set(this.all());
    const fresh = resources.filter(({ metadata }) => {
      const same = this.named(metadata.name).find(
        ({ metadata: { namespace, resourceVersion } }) =>
          namespace === metadata.namespace &&
          resourceVersion === metadata.resourceVersion,
      );
      return !(same && gone.delete(same));
    });
    gone.forEach(resource => this.store(resource, true));
    fresh.forEach(resource => this.store(resource, false));
    return [...gone, ...fresh].map(({ metadata }) => metadata.name);
  }

  private fail(reason: string, message: string): void {
    const { logger, type, onChange } = this.options;
    if (this.lastProblem !== reason) {
      logger.warn(
        `Cannot list ${type.plural}.${type.group} (${reason}): ${message}`,
      );
    }
    this.lastProblem = reason;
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

  private store(resource: LiveResource, deleted: boolean): void {
    const { name, namespace } = resource.metadata;
    const named = this.named(name)
      .filter(each => each.metadata.namespace !== namespace)
      .concat(deleted ? [] : [slim(resource, this.options.keep)]);
    setOrDelete(this.byName, name, named);
  }
}
