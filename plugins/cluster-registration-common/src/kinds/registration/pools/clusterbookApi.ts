import type { JsonValue } from '@backstage/types';
import type { Read } from '../../../engine/profile/hooks/Lookup';

/** One with a status is reserved for the cluster that it names. */
type ClusterbookAddress = { ip: string; status?: string; cluster: string };

/** The clusterbook that a ClusterbookProviderConfig leads to, as a read's source. */
export function clusterbookSource(providerConfig: string): string {
  return `clusterbook/${providerConfig}`;
}

export function readNetworks(source: string): Read {
  return { source, path: '/api/v1/networks' };
}

export function readAddresses(source: string, key: string): Read {
  return { source, path: `/api/v1/networks/${encodeURIComponent(key)}/ips` };
}

/** clusterbook answers null for none. */
export function addressesIn(body: JsonValue | undefined): ClusterbookAddress[] {
  return (body ?? []) as ClusterbookAddress[];
}
