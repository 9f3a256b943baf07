import { failureOfError, failureOfResponse } from '../watch/ReadFailure';
import { readLines } from '../watch/readLines';
import { type DoctorResult, failed, notRun, passed } from './DoctorResult';
import type { KubernetesFetch } from './types';

// A bookmark, if one is due, comes two seconds before the end.
const WATCH_SECONDS = 4;
const GRACE_MS = 6_000;
const SAME_BURST_MS = 300;

const FIX =
  'Have every gateway before the portal pass /api/kubernetes/proxy on as it comes: no buffering (in nginx, proxy_buffering off), no compression, the Range header kept, and a time-out of 15 seconds or more. Until then, cards lag by some seconds.';

/** Opens a watch that starts with an event, if the API server has any to give. */
async function openWatch(
  send: KubernetesFetch,
  collection: string,
  name: string | undefined,
  signal: AbortSignal,
): Promise<Response> {
  const watch = `${collection}?watch=true&allowWatchBookmarks=true&resourceVersion=0&timeoutSeconds=${WATCH_SECONDS}`;
  // With a Range, fetch asks for no compression.
  const init = { signal, headers: { Range: 'bytes=0-' } };
  if (name) {
    return send(`${watch}&fieldSelector=metadata.name%3D${name}`, init);
  }
  // This marks the end of even an empty list. It is refused where the WatchList feature is off.
  const marked = await send(
    `${watch}&sendInitialEvents=true&resourceVersionMatch=NotOlderThan`,
    init,
  );
  if (marked.ok) {
    return marked;
  }
  await marked.body?.cancel();
  return send(watch, init);
}

/** Watches as the card does, and sees whether a line arrives before the watch ends. */
export async function checkStreaming(
  send: KubernetesFetch,
  collection: string,
  name: string | undefined,
): Promise<DoctorResult> {
  const signal = AbortSignal.timeout(WATCH_SECONDS * 1000 + GRACE_MS);
  const startedAt = Date.now();
  let firstLineAt: number | undefined;
  try {
    const response = await openWatch(send, collection, name, signal);
    if (!response.ok || !response.body) {
      const { message } = await failureOfResponse(response);
      return failed(
        `A watch was refused: ${message}`,
        'Have every gateway before the portal pass watches on.',
      );
    }
    for await (const line of readLines(response.body)) {
      if (JSON.parse(line).type === 'ERROR') {
        break;
      }
      firstLineAt ??= Date.now();
    }
  } catch (error) {
    return failed(
      signal.aborted
        ? `A watch of ${WATCH_SECONDS} seconds did not end in time.`
        : `A watch broke off: ${failureOfError(error).message}`,
      FIX,
    );
  }

  const endedAt = Date.now();
  if (endedAt - startedAt < WATCH_SECONDS * 750) {
    return failed(`A watch of ${WATCH_SECONDS} seconds was ended early.`, FIX);
  }
  if (firstLineAt === undefined) {
    return notRun(
      'The API server had no event to send.',
      'Run the doctor again once a resource exists.',
    );
  }
  return endedAt - firstLineAt < SAME_BURST_MS
    ? failed('A watch’s events were held back until it ended.', FIX)
    : passed('A watch’s events arrive as they happen.');
}
