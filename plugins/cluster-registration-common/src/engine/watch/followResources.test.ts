/** @jest-environment node */
import { followResources } from './followResources';

const resource = resourceVersion => ({
  metadata: { name: 'a', resourceVersion },
});
const list = (items, metadata = { resourceVersion: '1' }) =>
  Response.json({ items, metadata });
const line = (type, object) => `${JSON.stringify({ type, object })}\n`;

/** A watch that sends each text after so many seconds, and ends at a null. */
function stream(signal, ...script) {
  return new Response(
    new ReadableStream({
      start(controller) {
        signal.addEventListener('abort', () => controller.error(signal.reason));
        for (const [seconds, text] of script) {
          setTimeout(() => {
            if (signal.aborted) return;
            if (text === null) controller.close();
            else controller.enqueue(new TextEncoder().encode(text));
          }, seconds * 1000);
        }
      },
    }),
  );
}

let viaGateway;

/** Answers the requests in turn, and leaves any further one hanging. */
async function follow(seconds, ...answers) {
  const events = [];
  const queries = [];
  const stop = new AbortController();
  const done = followResources({
    async get(query, signal) {
      queries.push(Object.fromEntries(query));
      return (answers.shift() ?? stream)(signal);
    },
    watchSeconds: 10,
    retrySeconds: 3,
    viaGateway,
    onEvent: event => events.push(event),
    signal: stop.signal,
  });
  await jest.advanceTimersByTimeAsync(seconds * 1000);
  stop.abort();
  await jest.advanceTimersByTimeAsync(1);
  await done;
  return { events, types: events.map(({ type }) => type), queries };
}

beforeEach(() => {
  viaGateway = false;
  jest.useFakeTimers({ doNotFake: ['nextTick', 'queueMicrotask'] });
});
afterEach(() => jest.useRealTimers());

it('lists page by page, then goes from watch to watch, however the lines are cut', async () => {
  const change = line('MODIFIED', resource('5'));
  const { events, queries } = await follow(
    11,
    () => list([resource('1')], { continue: 'next' }),
    () => list([resource('2')], { resourceVersion: '2' }),
    signal =>
      stream(
        signal,
        [1, change.slice(0, 9)],
        [2, change.slice(9) + line('DELETED', resource('6'))],
        [3, line('BOOKMARK', resource('9'))],
        [10, null],
      ),
  );
  expect(events).toEqual([
    { type: 'listed', resources: [resource('1'), resource('2')] },
    { type: 'changed', resource: resource('5') },
    { type: 'deleted', resource: resource('6') },
    { type: 'confirmed' },
  ]);
  expect(queries).toMatchObject([
    {},
    { continue: 'next' },
    { resourceVersion: '2' },
    { resourceVersion: '9', timeoutSeconds: '10' },
  ]);
});

it.each([
  ['expires', signal => stream(signal, [0, line('ERROR', { code: 410 })])],
  ['is forbidden', () => new Response('', { status: 403 })],
  ['ends at once', signal => stream(signal, [0, null])],
  ['falls silent for good', signal => stream(signal)],
])(
  'lists again, without reporting a failure, when a watch %s',
  async (_, watch) => {
    const { types } = await follow(
      16,
      () => list([]),
      watch,
      () => list([]),
    );
    expect(types).toEqual(['listed', 'listed']);
  },
);

it('keeps its watches short unless the gateway is seen to stream', async () => {
  viaGateway = true;
  const arriving = (at, end, type) => signal =>
    stream(signal, [at, line(type, resource('2'))], [end, null]);
  const { queries } = await follow(
    20,
    () => list([]),
    signal => stream(signal, [3, null]),
    arriving(3, 3, 'ADDED'),
    arriving(1, 3, 'BOOKMARK'),
    arriving(10, 10, 'MODIFIED'),
  );
  expect(queries.slice(1).map(query => query.timeoutSeconds)).toEqual([
    '3',
    '3',
    '3',
    '10',
    '3',
  ]);
});

it.each([
  ['hangs', []],
  ['ends as if nothing had happened', [[1.5, null]]],
])(
  'lists again at once after a sleep, when the watch %s',
  async (_, script) => {
    setTimeout(() => jest.setSystemTime(Date.now() + 3_600_000), 1_200);
    const { types } = await follow(
      3,
      () => list([]),
      signal => stream(signal, ...script),
      () => list([]),
    );
    expect(types).toEqual(['listed', 'listed']);
  },
);

it.each([
  ['not-installed', () => new Response('404 page not found', { status: 404 })],
  [
    'unknown-cluster',
    () => Response.json({ error: { name: 'NotFoundError' } }, { status: 404 }),
  ],
  ['unauthenticated', () => new Response('', { status: 401 })],
  [
    'forbidden',
    () => Response.json({ kind: 'Status', message: 'no' }, { status: 403 }),
  ],
  ['unreachable', () => new Response('', { status: 503 })],
  ['unreachable', () => new Response('<html>Sign in</html>')],
  ['unreachable', () => Response.json({ something: 'else' })],
  ['unreachable', () => Promise.reject(new TypeError('Failed to fetch'))],
])('reports %s, and recovers', async (reason, answer) => {
  const { events } = await follow(4, answer, () => list([]));
  expect(events).toMatchObject([
    { type: 'failed', failure: { reason } },
    { type: 'listed' },
  ]);
});

it.each([
  ['forbidden', 403],
  ['not-installed', 404],
])('after an outage, reports %s only if it lasts', async (reason, status) => {
  const down = () => new Response('', { status: 503 });
  const refuses = () => new Response('', { status });
  const seen = async (...answers) =>
    (await follow(7, ...answers)).events.map(
      ({ type, failure }) => failure?.reason ?? type,
    );
  expect(await seen(down, refuses, () => list([]))).toEqual([
    'unreachable',
    'unreachable',
    'listed',
  ]);
  expect(await seen(down, refuses, refuses)).toEqual([
    'unreachable',
    'unreachable',
    reason,
  ]);
});
