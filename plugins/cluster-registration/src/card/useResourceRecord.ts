import type { ResourceResponse } from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { useState } from 'react';
import useUpdateEffect from 'react-use/esm/useUpdateEffect';
import { type BackendQuery, useBackendQuery } from '../api/useBackendQuery';

const POLL_MS = 2_000;
/** Limits what a resource that never stops changing costs the backend. */
const BETWEEN_LONG_POLLS_MS = 50;
const TIMEOUT_MS = 15_000;
/** The first request makes the backend read a file's origin, whose arrival ends no long poll. */
export const ORIGIN_WAIT_MS = 3_000;
const ORIGIN_POLL_MS = 300;

/** Follows what the backend says of a resource: by long polls if it may keep a request open, or else by short ones. */
export function useResourceRecord(
  resourceRef: string,
  mayHold: boolean,
): BackendQuery<ResourceResponse> {
  const [openedAt] = useState(Date.now);
  const awaitsOrigin = (data?: ResourceResponse): boolean =>
    Boolean(data?.evidence.merged && !data.origin) &&
    Date.now() - openedAt < ORIGIN_WAIT_MS;
  // After an error, the first answer must not wait for a change.
  const versionToHold = (last: {
    data?: ResourceResponse;
    error?: Error;
  }): string | undefined =>
    mayHold && !last.error && !awaitsOrigin(last.data)
      ? last.data?.version
      : undefined;
  const query = useBackendQuery<ResourceResponse>(
    ['resource', resourceRef],
    (api, signal, last) => {
      const after = versionToHold(last);
      return after
        ? api.pollResource(resourceRef, after, signal)
        : api.getResource(resourceRef, signal);
    },
    {
      pollMs: last => {
        if (versionToHold(last)) {
          return BETWEEN_LONG_POLLS_MS;
        }
        return awaitsOrigin(last.data) ? ORIGIN_POLL_MS : POLL_MS;
      },
      timeoutMs: TIMEOUT_MS,
    },
  );
  // A new request aborts the one that is held, and so frees its connection.
  useUpdateEffect(() => (mayHold ? undefined : query.refresh()), [mayHold]);
  return query;
}
