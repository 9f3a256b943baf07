import { useApi } from '@backstage/core-plugin-api';
import { kubernetesApiRef } from '@backstage/plugin-kubernetes-react';
import {
  type FollowEvent,
  type LiveResource,
  type ReadFailure,
  type ResourceResponse,
  collectionPath,
  followResources,
  formatResourceRef,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import memoize from 'lodash/memoize';
import { useEffect, useState } from 'react';
import { clusterRegistrationApiRef } from '../api/ClusterRegistrationApi';
import { ViewerToken } from './ViewerToken';

export const WATCH_SECONDS = 10;

// How Backstage says that the user turned down a sign-in, or that its window did not open.
const DECLINED = ['RejectedError', 'PopupClosedError', 'PopupRejectedError'];

/** The clusters that the user did not sign in to. Each call would ask again, so cards poll until the page is reloaded. */
const declinedClusters = memoize((_api: object) => new Set<string>());

export type LiveRead = {
  /** The last successful read. Without a resource, it does not exist. */
  known?: { resource?: LiveResource; at: number };
  /** Set while reading fails, which makes `known` stale. */
  failure?: ReadFailure;
};

function next(read: LiveRead, event: FollowEvent): LiveRead {
  if (event.type === 'failed') {
    return { known: read.known, failure: event.failure };
  }
  const at = Date.now();
  switch (event.type) {
    case 'listed':
      return { known: { resource: event.resources[0], at } };
    case 'changed':
      return { known: { resource: event.resource, at } };
    case 'deleted':
      return { known: { at } };
    default:
      return { known: { ...read.known, at } };
  }
}

/**
 * Follows one resource through Backstage's Kubernetes proxy. Without a resource,
 * or while the backend gives no token for it, it stops the watch and returns nothing.
 */
export function useLiveResource(
  record: Pick<ResourceResponse, 'ref' | 'kubernetes'> | undefined,
): LiveRead {
  const api = useApi(kubernetesApiRef);
  const backend = useApi(clusterRegistrationApiRef);
  const [read, setRead] = useState<LiveRead>({});
  const [attempt, setAttempt] = useState(0);
  const resource = record && formatResourceRef(record.ref);
  const clusterName = record?.kubernetes.cluster;
  // A list, unlike a get, tells a missing resource from a missing kind.
  const path =
    record &&
    `${collectionPath(record.kubernetes.type, record.ref.namespace)}?${new URLSearchParams({ fieldSelector: `metadata.name=${record.ref.name}` })}`;

  useEffect(() => {
    if (!clusterName || !resource || declinedClusters(api).has(clusterName)) {
      return undefined;
    }
    const stop = new AbortController();
    let retry: ReturnType<typeof setTimeout> | undefined;
    const token = new ViewerToken(signal =>
      backend.createViewerToken(resource, signal),
    );
    followResources({
      async get(query, signal) {
        const answer = await token
          .send(
            headers =>
              api.proxy({
                clusterName,
                path: `${path}&${query}`,
                // With a Range the browser asks for no compression, which would hold every event back.
                init: {
                  signal,
                  cache: 'no-store',
                  headers: { ...headers, Range: 'bytes=0-' },
                },
              }),
            signal,
          )
          .catch((error: Error) => {
            if (!DECLINED.includes(error.name)) {
              throw error;
            }
            declinedClusters(api).add(clusterName);
            return { askAgainInMs: 0 };
          });
        if (!('askAgainInMs' in answer)) {
          return answer;
        }
        if (!stop.signal.aborted) {
          stop.abort();
          setRead({});
          retry = setTimeout(
            () => setAttempt(attempt + 1),
            answer.askAgainInMs,
          );
        }
        throw stop.signal.reason;
      },
      watchSeconds: WATCH_SECONDS,
      retrySeconds: 3,
      viaGateway: true,
      onEvent: event => setRead(current => next(current, event)),
      signal: stop.signal,
    });
    return () => {
      stop.abort();
      clearTimeout(retry);
      setRead({});
    };
  }, [api, backend, clusterName, resource, path, attempt]);

  return read;
}
