import { act, renderHook } from '@testing-library/react';
import { useCheckedDraft } from '../form/useCheckedDraft';
import { usePlan } from './change/usePlan';
import {
  useDecommissionPlan,
  useShownPlan,
} from './decommission/useDecommissionPlan';

// Importing Backstage and the validator would take longer than all of these tests.
const mockPlan = jest.fn();
jest.mock('../form/wording/inFormWords', () => ({ inFormWords: each => each }));
jest.mock('@backstage/core-plugin-api', () => ({
  createApiRef: () => ({}),
  useApi: () => ({
    planRequest: mockPlan,
    planChange: mockPlan,
    planDecommission: mockPlan,
  }),
}));
jest.mock('../form/useForm', () => ({
  useDraft: () => ({ findings: ['local'] }),
}));

const pass = ms => act(() => jest.advanceTimersByTimeAsync(ms));
const planWith = previewDigest => mockPlan.mockResolvedValue({ previewDigest });

beforeEach(() => {
  jest.useFakeTimers();
  mockPlan.mockReset();
});
afterEach(() => jest.useRealTimers());

describe('the plan of a change', () => {
  async function renderPlan() {
    planWith('first');
    const hook = renderHook(
      ({ stopped, ...request }) => usePlan(request, stopped),
      {
        initialProps: { owner: 'a', stopped: false },
      },
    );
    await pass(300);
    expect(hook.result.current.current).toBe(true);
    return hook;
  }

  it('stays on show after an edit, but is not current until the backend has answered again', async () => {
    const { result, rerender } = await renderPlan();
    const earlier = { plan: { previewDigest: 'first' }, current: false };
    mockPlan.mockRejectedValue(
      Object.assign(new Error('bad owner'), { name: 'InputError' }),
    );
    rerender({ owner: '?', stopped: false });
    expect(result.current).toEqual(earlier);
    await pass(300);
    expect(result.current).toMatchObject({
      ...earlier,
      error: { message: 'bad owner' },
    });

    planWith('second');
    rerender({ owner: 'a', stopped: false });
    expect(result.current).toEqual(earlier);
    await pass(300);
    expect(result.current).toEqual({
      plan: { previewDigest: 'second' },
      current: true,
    });
  });

  it('is asked for again when the step stops, and not for a confirmation', async () => {
    const { result, rerender } = await renderPlan();
    planWith('second');
    const confirmed = { owner: 'a', confirm: true, previewDigest: 'first' };
    rerender({ ...confirmed, stopped: false });
    await pass(1_000);
    expect(mockPlan).toHaveBeenCalledTimes(1);
    rerender({ ...confirmed, stopped: true });
    await pass(300);
    expect(result.current.plan).toEqual({ previewDigest: 'second' });
  });
});

it('gives the other fields a plan of decommissioning only while it is current', async () => {
  planWith('first');
  const shown = renderHook(() => useShownPlan()[0]).result;
  const { unmount } = renderHook(() => useDecommissionPlan('t/p/n/a'));
  await pass(0);
  expect(shown.current).toEqual({ previewDigest: 'first' });
  mockPlan.mockRejectedValue(new Error('offline'));
  await pass(4_000);
  expect(shown.current).toBeUndefined();
  planWith('second');
  await pass(4_000);
  expect(shown.current).toEqual({ previewDigest: 'second' });
  unmount();
  expect(shown.current).toBeUndefined();
});

it('takes findings only from the plan of the present request, and keeps earlier suggestions', async () => {
  const suggestions = { pool: ['10.0.0'] };
  mockPlan.mockResolvedValue({ findings: ['taken'], suggestions });
  const { result, rerender } = renderHook(
    name => useCheckedDraft({ request: { name } }),
    { initialProps: 'a' },
  );
  await pass(300);
  expect(result.current).toEqual({ findings: ['taken'], suggestions });
  mockPlan.mockResolvedValue({ findings: ['invalid'], suggestions: {} });
  rerender('a!');
  expect(result.current).toEqual({ findings: ['local'], suggestions });
  await pass(300);
  expect(result.current).toEqual({ findings: ['invalid'], suggestions });
});
