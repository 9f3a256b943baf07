import type { LiveResource } from '../manifest/types';
import {
  type ReadFailure,
  failureOfError,
  failureOfResponse,
} from './ReadFailure';
import { readLines } from './readLines';
import { pause, withDeadline } from './timers';

export type FollowEvent<T = LiveResource> =
  | { type: 'listed'; resources: T[] }
  | { type: 'changed' | 'deleted'; resource: T }
  /** A watch ran to its end, so what is known is still current. */
  | { type: 'confirmed' }
  | { type: 'failed'; failure: ReadFailure };

type FollowOptions<T> = {
  /** Sends a GET for the collection, with this query, to the API server. */
  get(query: URLSearchParams, signal: AbortSignal): Promise<Response>;
  /** How long one watch lasts. A proxy may keep it open this long after we leave. */
  watchSeconds: number;
  /** The pause before listing again, and so the polling interval where watches fail. */
  retrySeconds: number;
  /** Keeps watches as short as `retrySeconds` until one is seen to stream, as a gateway may buffer them. */
  viaGateway?: boolean;
  /** Applied to each page as it comes, so that a long list is never held whole. */
  reduce?(resource: LiveResource): T;
  onEvent(event: FollowEvent<T>): void;
  signal: AbortSignal;
};

/** Whether the gateway streams watches. It is kept across failures. */
type Route = { streams: boolean };

type ResourceList = {
  items: LiveResource[];
  metadata: { resourceVersion: string; continue?: string };
};

const PAGE_SIZE = 500;
const LIST_DEADLINE_MS = 15_000;
const WATCHDOG_GRACE_MS = 5_000;
const SAME_BURST_MS = 200;

async function readPage(response: Response): Promise<ResourceList> {
  const page: Partial<ResourceList> | null = await response.json();
  if (!Array.isArray(page?.items) || !page.metadata) {
    throw new Error('The answer was not a list of resources.');
  }
  return page as ResourceList;
}

function reduced<T>({ reduce }: FollowOptions<T>, resource: LiveResource): T {
  return reduce ? reduce(resource) : (resource as T);
}

/** Reports the list, and returns the version to watch from unless it failed. */
async function list<T>(options: FollowOptions<T>): Promise<string | undefined> {
  const resources: T[] = [];
  const query = new URLSearchParams({ limit: String(PAGE_SIZE) });
  for (;;) {
    const page = await withDeadline<ResourceList | ReadFailure>(
      LIST_DEADLINE_MS,
      options.signal,
      async signal => {
        const response = await options.get(query, signal);
        return response.ok ? readPage(response) : failureOfResponse(response);
      },
    ).catch(error => failureOfError(error, options.viaGateway));
    if (!('items' in page)) {
      options.onEvent({ type: 'failed', failure: page });
      return undefined;
    }
    resources.push(...page.items.map(each => reduced(options, each)));
    if (!page.metadata.continue) {
      options.onEvent({ type: 'listed', resources });
      return page.metadata.resourceVersion;
    }
    query.set('continue', page.metadata.continue);
  }
}

/** Runs one watch. Returns the version to go on from, and when its first line arrived. */
async function watch<T>(
  options: FollowOptions<T>,
  from: string,
  seconds: number,
): Promise<{ version: string; firstLineAt?: number }> {
  const query = new URLSearchParams({
    watch: 'true',
    allowWatchBookmarks: 'true',
    resourceVersion: from,
    timeoutSeconds: String(seconds),
  });
  // When an API server dies behind a proxy, the stream neither fails nor ends.
  const deadline = seconds * 1000 + WATCHDOG_GRACE_MS;
  return withDeadline(deadline, options.signal, async signal => {
    const response = await options.get(query, signal);
    if (!response.ok || !response.body) {
      throw new Error(`The watch was answered with HTTP ${response.status}.`);
    }
    let version = from;
    let firstLineAt: number | undefined;
    for await (const line of readLines(response.body)) {
      const { type, object: resource }: { type: string; object: LiveResource } =
        JSON.parse(line);
      if (type === 'ERROR') {
        throw new Error(`The watch failed: ${line}`);
      }
      version = resource.metadata.resourceVersion ?? version;
      firstLineAt ??= Date.now();
      if (type !== 'BOOKMARK') {
        const change = type === 'DELETED' ? 'deleted' : 'changed';
        options.onEvent({ type: change, resource: reduced(options, resource) });
      }
    }
    return { version, firstLineAt };
  });
}

/** Goes from one watch to the next until one of them fails. */
async function keepWatching<T>(
  options: FollowOptions<T>,
  from: string,
  route: Route,
): Promise<void> {
  let version = from;
  while (!options.signal.aborted) {
    // A gateway that buffers delivers all at the end. Short watches then act as polling.
    const seconds = route.streams ? options.watchSeconds : options.retrySeconds;
    const startedAt = Date.now();
    const result = await watch(options, version, seconds);
    const overdue = Date.now() - startedAt - seconds * 1000;
    if (overdue < -seconds * 500 || overdue > WATCHDOG_GRACE_MS) {
      throw new Error('The watch did not end on time, so it proves nothing.');
    }
    options.onEvent({ type: 'confirmed' });
    version = result.version;
    if (options.viaGateway && result.firstLineAt !== undefined) {
      route.streams = Date.now() - result.firstLineAt >= SAME_BURST_MS;
    }
  }
}

/** An API server that is starting refuses everyone, and denies its kinds. So after an outage it has to say that twice. */
function ignoringFirstRefusal<T>(): (event: FollowEvent<T>) => FollowEvent<T> {
  let outage: FollowEvent<T> | undefined;
  return event => {
    const before = outage;
    const reason = event.type === 'failed' && event.failure.reason;
    outage = reason === 'unreachable' ? event : undefined;
    const refused = reason === 'forbidden' || reason === 'not-installed';
    return refused && before ? before : event;
  };
}

/**
 * Lists a collection and reports every change to it until the signal aborts.
 * Whatever goes wrong with a watch leads to a fresh list, so only a list can
 * report a failure.
 */
export async function followResources<T = LiveResource>(
  given: FollowOptions<T>,
): Promise<void> {
  const { signal } = given;
  const filtered = ignoringFirstRefusal<T>();
  const options: FollowOptions<T> = {
    ...given,
    onEvent: event => signal.aborted || given.onEvent(filtered(event)),
  };
  const route: Route = { streams: !options.viaGateway };
  while (!signal.aborted) {
    const retryAt = Date.now() + options.retrySeconds * 1000;
    const version = await list(options);
    if (version !== undefined) {
      await keepWatching(options, version, route).catch(() => undefined);
    }
    // The clock may have been set back.
    const left = Math.min(retryAt - Date.now(), options.retrySeconds * 1000);
    await pause(Math.max(0, left), signal);
  }
}
