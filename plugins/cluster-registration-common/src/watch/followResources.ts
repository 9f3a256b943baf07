import type { LiveResource } from '../manifest/types';
import {
  type ReadFailure,
  failureOfError,
  failureOfResponse,
} from './ReadFailure';
import { readLines } from './readLines';
import { pause, withDeadline } from './timers';

/** @public */
export type FollowEvent =
  | { type: 'listed'; resources: LiveResource[] }
  | { type: 'changed' | 'deleted'; resource: LiveResource }
  /** A watch ran to its end, so what is known is still current. */
  | { type: 'confirmed' }
  | { type: 'failed'; failure: ReadFailure };

/** @public */
export type FollowOptions = {
  /** Sends a GET for the collection, with this query, to the API server. */
  get(query: URLSearchParams, signal: AbortSignal): Promise<Response>;
  /** How long one watch lasts. A proxy may keep it open this long after we leave. */
  watchSeconds: number;
  /** The pause before listing again, and so the polling interval where watches fail. */
  retrySeconds: number;
  onEvent(event: FollowEvent): void;
  signal: AbortSignal;
};

type Page = {
  items: LiveResource[];
  metadata: { resourceVersion: string; continue?: string };
};

const PAGE_SIZE = 500;
const LIST_DEADLINE_MS = 15_000;
const WATCHDOG_GRACE_MS = 5_000;
const SAME_BURST_MS = 200;

async function readPage(response: Response): Promise<Page> {
  const page: Partial<Page> | null = await response.json();
  if (!Array.isArray(page?.items) || !page.metadata) {
    throw new Error('The answer was not a list of resources.');
  }
  return page as Page;
}

/** Reports the list, and returns the version to watch from unless it failed. */
async function list(options: FollowOptions): Promise<string | undefined> {
  const resources: LiveResource[] = [];
  const query = new URLSearchParams({ limit: String(PAGE_SIZE) });
  for (;;) {
    const page = await withDeadline<Page | ReadFailure>(
      LIST_DEADLINE_MS,
      options.signal,
      async signal => {
        const response = await options.get(query, signal);
        return response.ok ? readPage(response) : failureOfResponse(response);
      },
    ).catch(failureOfError);
    if (!('items' in page)) {
      options.onEvent({ type: 'failed', failure: page });
      return undefined;
    }
    resources.push(...page.items);
    if (!page.metadata.continue) {
      options.onEvent({ type: 'listed', resources });
      return page.metadata.resourceVersion;
    }
    query.set('continue', page.metadata.continue);
  }
}

/** Runs one watch. Returns the version to go on from, and when its first change arrived. */
async function watch(
  options: FollowOptions,
  from: string,
  seconds: number,
): Promise<{ version: string; firstChangeAt?: number }> {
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
    let firstChangeAt: number | undefined;
    for await (const line of readLines(response.body)) {
      const { type, object: resource }: { type: string; object: LiveResource } =
        JSON.parse(line);
      if (type === 'ERROR') {
        throw new Error(`The watch failed: ${line}`);
      }
      version = resource.metadata.resourceVersion ?? version;
      if (type !== 'BOOKMARK') {
        firstChangeAt ??= Date.now();
        const change = type === 'DELETED' ? 'deleted' : 'changed';
        options.onEvent({ type: change, resource });
      }
    }
    return { version, firstChangeAt };
  });
}

/** Goes from one watch to the next until one of them fails. */
async function keepWatching(
  options: FollowOptions,
  from: string,
): Promise<void> {
  let version = from;
  let seconds = options.watchSeconds;
  while (!options.signal.aborted) {
    const startedAt = Date.now();
    const result = await watch(options, version, seconds);
    if (Date.now() - startedAt < (seconds * 1000) / 2) {
      throw new Error('The watch ended early.');
    }
    options.onEvent({ type: 'confirmed' });
    version = result.version;
    if (result.firstChangeAt !== undefined) {
      // A gateway that buffers delivers all at the end. Short watches then act as polling.
      const buffered = Date.now() - result.firstChangeAt < SAME_BURST_MS;
      seconds = buffered ? options.retrySeconds : options.watchSeconds;
    }
  }
}

/**
 * Lists a collection and reports every change to it until the signal aborts.
 * Whatever goes wrong with a watch leads to a fresh list, so only a list can
 * report a failure.
 *
 * @public
 */
export async function followResources(given: FollowOptions): Promise<void> {
  const { signal } = given;
  const options: FollowOptions = {
    ...given,
    onEvent: event => signal.aborted || given.onEvent(event),
  };
  while (!signal.aborted) {
    const retryAt = Date.now() + options.retrySeconds * 1000;
    const version = await list(options);
    if (version !== undefined) {
      await keepWatching(options, version).catch(() => undefined);
    }
    await pause(Math.max(0, retryAt - Date.now()), signal);
  }
}
