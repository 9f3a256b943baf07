import { useApi } from '@backstage/core-plugin-api';
import { kubernetesApiRef } from '@backstage/plugin-kubernetes-react';
import {
  type FollowEvent,
  type LiveResource,
  type ReadFailure,
  type ResourceResponse,
  collectionPath,
  followResources,
} from '@cluster-registration/backstage-plugin-cluster-registration-common';
import { useEffect, useState } from 'react';
import { usePageVisible } from '../components/usePageVisible';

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

/** Follows one resource through Backstage's Kubernetes proxy. */
export function useLiveResource({
  ref,
  kubernetes,
}: Pick<ResourceResponse, 'ref' | 'kubernetes'>): LiveRead {
  const api = useApi(kubernetesApiRef);
  const [read, setRead] = useState<LiveRead>({});
  // Browsers allow six connections to a host across all tabs, so hidden ones let go.
  const visible = usePageVisible();
  const clusterName = kubernetes.cluster;
  const path = collectionPath(kubernetes.type, ref.namespace);
  // A list, unlike a get, tells a missing resource from a missing kind.
  const selector = new URLSearchParams({
    fieldSelector: `metadata.name=${ref.name}`,
  }).toString();

  useEffect(() => {
    const stop = new AbortController();
    if (visible) {
      followResources({
        get: (query, signal) =>
          api.proxy({
            clusterName,
            path: `${path}?${selector}&${query}`,
            // With a Range the browser asks for no compression, which would hold every event back.
            init: { signal, cache: 'no-store', headers: { Range: 'bytes=0-' } },
          }),
        watchSeconds: 15,
        retrySeconds: 3,
        onEvent: event => setRead(current => next(current, event)),
        signal: stop.signal,
      });
    }
    return () => stop.abort();
  }, [api, clusterName, path, selector, visible]);

  return read;
}
