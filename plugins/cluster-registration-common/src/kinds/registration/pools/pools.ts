import type { JsonValue } from '@backstage/types';
import { errorAt } from '../../../engine/findings/findings';
import type { Claim } from '../../../engine/profile/hooks/Claim';
import type {
  Lookup,
  Suggestion,
  SuggestionSource,
} from '../../../engine/profile/hooks/Lookup';
import type {
  PoolSize,
  PoolSource,
} from '../../../engine/profile/hooks/Traits';
import type { ResolvedSettings } from '../settings/resolveSettings';
import {
  addressesIn,
  clusterbookSource,
  readAddresses,
  readNetworks,
} from './clusterbookApi';

const POOL = 'spec.network.key';

const ASK_FOR_MORE = 'Ask the platform team for more.';

const subnet = (key: string): string => `the subnet ${key}`;

type ClusterbookNetwork = {
  NetworkKey: string;
  Available: number;
  Total: number;
};

/** clusterbook answers null for none. */
function parsePools(body: JsonValue | undefined): PoolSize[] {
  if (body !== null && !Array.isArray(body)) {
    throw new Error('it did not answer with a list of pools');
  }
  return ((body ?? []) as ClusterbookNetwork[])
    .map(({ NetworkKey: name, Available: free, Total: total }) => ({
      name,
      free,
      total,
    }))
    .sort((a, b) => a.name.localeCompare(b.name, 'en', { numeric: true }));
}

export function poolSuggestions(
  settings: ResolvedSettings,
): SuggestionSource[] {
  const source = clusterbookSource(settings.networkProviderConfig.value);
  const parse = (body: JsonValue | undefined): Suggestion[] =>
    parsePools(body).map(({ name, free, total }) => ({
      value: name,
      note: `${free} of ${total} addresses are free.`,
    }));
  return [{ path: POOL, read: readNetworks(source), parse }];
}

export function poolSizes(source: string): PoolSource {
  return { read: readNetworks(source), parse: parsePools };
}

export function poolClaim(key: string, amount: number, source: string): Claim {
  return { what: subnet(key), amount, source, path: POOL, hint: ASK_FOR_MORE };
}

/** A name for each address that is reserved. */
function holdersIn(body: JsonValue | undefined): string[] {
  return addressesIn(body)
    .filter(({ status }) => status)
    .map(({ cluster }) => cluster);
}

export function poolHasRoom(
  key: string,
  name: string,
  wanted: number,
  source: string,
): Lookup {
  const freeIn = (networks: JsonValue | undefined): number | undefined =>
    parsePools(networks).find(pool => pool.name === key)?.free;
  return {
    title: `the subnet has ${wanted === 1 ? 'a free address' : `${wanted} free addresses`}`,
    path: POOL,
    reads: [readNetworks(source), readAddresses(source, key)],
    evaluate([networks, addresses]) {
      const free = freeIn(networks);
      if (free === undefined) {
        const known = parsePools(networks).map(pool => pool.name);
        const message = `The platform has no addresses in the subnet ${key}.`;
        const hint = `The platform knows: ${known.join(', ') || 'none'}.`;
        return [errorAt(POOL, 'pool-unknown', message, hint)];
      }
      const held = holdersIn(addresses).filter(each => each === name).length;
      const message = free
        ? `The subnet ${key} has ${free} free addresses, and ${wanted} are asked for.`
        : `Every address in the subnet ${key} is taken.`;
      return free + held >= wanted
        ? []
        : [errorAt(POOL, 'pool-full', message, ASK_FOR_MORE)];
    },
    // The operator reserves before it reads the kubeconfig, and writes no status until it has.
    supply: ([networks, addresses]) => ({
      what: subnet(key),
      free: freeIn(networks) ?? 0,
      served: new Set(holdersIn(addresses)),
    }),
  };
}
