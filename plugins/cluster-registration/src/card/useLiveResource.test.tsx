import { kubernetesApiRef } from '@backstage/plugin-kubernetes-react';
import { TestApiProvider } from '@backstage/test-utils';
import { act, renderHook } from '@testing-library/react';
import { clusterRegistrationApiRef } from '../api/ClusterRegistrationApi';
import { useLiveResource } from './useLiveResource';

const record = {
  ref: { target: 'fleet', profile: 'thing', namespace: 'a', name: 'b' },
  kubernetes: {
    cluster: 'management',
    type: { group: 'example.org', version: 'v1', plural: 'things' },
  },
};

beforeEach(() => jest.useFakeTimers());
afterEach(() => jest.useRealTimers());

it.each([
  ['RejectedError', 1, undefined],
  ['PopupClosedError', 1, undefined],
  ['Error', 8, 'unreachable'],
])(
  'after a %s, two cards call the proxy %i times',
  async (name, calls, reason) => {
    const proxy = jest
      .fn()
      .mockRejectedValue(Object.assign(new Error('No.'), { name }));
    const createViewerToken = async () => ({
      token: 't',
      expiresInSeconds: 600,
    });
    const apis = [
      [kubernetesApiRef, { proxy }],
      [clusterRegistrationApiRef, { createViewerToken }],
    ];
    const wrapper = ({ children }) => (
      <TestApiProvider apis={apis}>{children}</TestApiProvider>
    );
    for (let card = 0; card < 2; card++) {
      const { result, unmount } = renderHook(() => useLiveResource(record), {
        wrapper,
      });
      await act(() => jest.advanceTimersByTimeAsync(10_000));
      expect(result.current.failure?.reason).toBe(reason);
      unmount();
    }
    expect(proxy).toHaveBeenCalledTimes(calls);
  },
);
