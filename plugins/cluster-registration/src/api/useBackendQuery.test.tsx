import { act, renderHook } from '@testing-library/react';
import { StrictMode } from 'react';
import { SWRConfig } from 'swr';
import { useBackendQuery } from './useBackendQuery';

// Importing Backstage would take longer than all of these tests.
jest.mock('@backstage/core-plugin-api', () => ({
  createApiRef: () => ({}),
  useApi: () => ({}),
}));

/** Every request that was sent. Each waits for the test to settle it. */
let requests;

const pass = (ms = 0) => act(() => jest.advanceTimersByTimeAsync(ms));
const answer = (value, request = requests.at(-1)) =>
  act(async () => request.resolve(value));
const fail = (name, message = name, request = requests.at(-1)) =>
  act(async () => request.reject(Object.assign(new Error(message), { name })));
const sent = () => requests.map(({ key }) => key);

async function setVisibility(state) {
  jest.spyOn(document, 'visibilityState', 'get').mockReturnValue(state);
  document.dispatchEvent(new Event('visibilitychange'));
  await pass(1);
}

function renderQuery(options, wrapper) {
  return renderHook(
    key =>
      useBackendQuery(
        ['test', key],
        (_api, signal) =>
          new Promise((resolve, reject) =>
            requests.push({ key, signal, resolve, reject }),
          ),
        options,
      ),
    { initialProps: 'a', wrapper },
  );
}

beforeEach(() => {
  requests = [];
  jest.useFakeTimers();
});

afterEach(() => {
  jest.restoreAllMocks();
  jest.useRealTimers();
});

describe('when the backend fails', () => {
  it('keeps the data with its age, says why, and recovers at the same pace', async () => {
    const readAt = Date.now();
    const { result } = renderQuery({ pollMs: 1_000 });
    await answer('old');
    for (const message of ['offline', 'bad gateway']) {
      await pass(1_000);
      await fail('Error', message);
      expect(result.current).toMatchObject({
        data: 'old',
        current: undefined,
        readAt,
        error: { message },
      });
    }
    await pass(1_000);
    await answer('new');
    expect(result.current).toMatchObject({
      current: 'new',
      readAt: readAt + 3_000,
      error: undefined,
    });
  });

  it.each(['NotAllowedError', 'InputError'])(
    'drops the data for good at a %s',
    async name => {
      const { result, rerender } = renderQuery({ pollMs: 1_000 });
      await answer('secret');
      await pass(1_000);
      await fail(name);
      expect(result.current).toMatchObject({
        data: undefined,
        error: { name },
      });
      await pass(1_000);
      await fail('TypeError');
      expect(result.current.data).toBeUndefined();
      rerender('b');
      expect(result.current.data).toBeUndefined();
    },
  );

  it('says in plain words that a request timed out', async () => {
    const { result } = renderQuery();
    await fail('TimeoutError', 'signal timed out');
    expect(result.current.error.message).toBe(
      'The portal did not answer in time.',
    );
  });

  it('does not try again by itself, unless it polls', async () => {
    renderQuery();
    await fail('TypeError');
    await pass(60_000);
    await setVisibility('visible');
    expect(requests).toHaveLength(1);
  });
});

describe('polling', () => {
  it('sends one request at a time', async () => {
    renderQuery({ pollMs: 1_000 });
    await pass(10_000);
    expect(requests).toHaveLength(1);
  });

  it('stops in a hidden tab, and catches up as soon as that is shown', async () => {
    renderQuery({ pollMs: 1_000 });
    await answer(1);
    await setVisibility('hidden');
    await pass(60_500);
    expect(requests).toHaveLength(1);
    await setVisibility('visible');
    expect(requests).toHaveLength(2);
  });

  it('goes on while the browser says that it is offline', async () => {
    renderQuery({ pollMs: 1_000 });
    await answer(1);
    window.dispatchEvent(new Event('offline'));
    await pass(1_000);
    window.dispatchEvent(new Event('online'));
    expect(requests).toHaveLength(2);
  });

  it('starts and stops as the result asks', async () => {
    renderQuery({ pollMs: ({ data }) => (data === 'waiting' ? 1_000 : 0) });
    await answer('waiting');
    await pass(1_000);
    await answer('done');
    await pass(10_000);
    expect(requests).toHaveLength(2);
  });

  it('keeps the identity of an answer that has not changed', async () => {
    const { result } = renderQuery({ pollMs: 1_000 });
    const first = { rows: [1] };
    await answer(first);
    await pass(1_000);
    await answer({ rows: [1] });
    expect(result.current.data).toBe(first);
    expect(result.current.readAt).toBe(Date.now());
  });
});

describe('when the key changes', () => {
  it('keeps the earlier answer on show, but not as the current one', async () => {
    const { result, rerender } = renderQuery();
    await answer('for a');
    rerender('b');
    expect(result.current).toMatchObject({
      data: 'for a',
      current: undefined,
      loading: true,
    });
    await fail('TypeError');
    expect(result.current).toMatchObject({ data: undefined, loading: false });
    rerender('c');
    expect(result.current.error).toBeUndefined();
  });

  it('aborts the earlier request, and ignores its outcome even back at its key', async () => {
    const { result, rerender } = renderQuery();
    rerender('b');
    rerender('a');
    expect(requests.map(({ signal }) => signal.aborted)).toEqual([
      true,
      true,
      false,
    ]);
    await answer('late', requests[0]);
    await fail('AbortError', 'aborted', requests[1]);
    expect(result.current).toMatchObject({ data: undefined, loading: true });
    await answer('fresh');
    expect(result.current.current).toBe('fresh');
  });

  it('sends only the key at which typing pauses', async () => {
    const { rerender } = renderQuery({ debounceMs: 300 });
    for (const key of ['ab', 'abc']) {
      await pass(299);
      rerender(key);
    }
    await pass(299);
    expect(sent()).toEqual([]);
    await pass(1);
    expect(sent()).toEqual(['abc']);
  });

  it('never files one key’s answer under another', async () => {
    const stays = renderQuery();
    await answer('for a');
    await pass();
    // It finds data, so SWR puts off its request until the next frame.
    const moves = renderQuery();
    moves.rerender('b');
    await pass(100);
    for (const request of requests) {
      await answer(`for ${request.key}`, request);
    }
    expect(stays.result.current.current).toBe('for a');
    expect(moves.result.current.current).toBe('for b');
  });
});

describe('the cache', () => {
  it('gives components with one key one request, which outlives the first of them', async () => {
    const [first, second] = [renderQuery(), renderQuery()];
    first.unmount();
    expect(requests.map(({ signal }) => signal.aborted)).toEqual([false]);
    await answer('shared');
    expect(second.result.current.current).toBe('shared');
  });

  it('leaves nothing for a later visit, not even an answer that arrives late', async () => {
    const visit = renderQuery();
    await answer('old plan');
    await act(async () => visit.result.current.refresh());
    visit.unmount();
    await answer('late plan');
    expect([...SWRConfig.defaultValue.cache.keys()]).toEqual([]);
    expect(renderQuery().result.current.data).toBeUndefined();
    expect(requests).toHaveLength(3);
  });

  it('takes no option of the app’s own SWR, and leaves nothing in its cache', async () => {
    const appCache = new Map();
    const app = {
      provider: () => appCache,
      refreshInterval: 10,
      suspense: true,
      isPaused: () => true,
      fallbackData: { data: 'the app’s' },
    };
    const { result, unmount } = renderQuery({}, ({ children }) => (
      <SWRConfig value={app}>{children}</SWRConfig>
    ));
    expect(result.current.data).toBeUndefined();
    await answer('ours');
    await pass(1_000);
    expect(result.current.current).toBe('ours');
    expect(requests).toHaveLength(1);
    unmount();
    expect([
      ...appCache.keys(),
      ...SWRConfig.defaultValue.cache.keys(),
    ]).toEqual([]);
  });

  it('survives the second mounting of strict mode', async () => {
    const { result } = renderQuery({}, StrictMode);
    await answer('value');
    expect(result.current.current).toBe('value');
  });
});
