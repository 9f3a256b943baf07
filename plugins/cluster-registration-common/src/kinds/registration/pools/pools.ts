import type { JsonValue } from '@backstage/types';
import { errorAt } from '../../../engine/findings/findings';
import type { Claim } from '../../../engine/profile/hooks/Claim';
import type {
  Lookup,
  Suggestion,
  SuggestionSource,
} from '../../../engine/profile/hooks/Lookup';
import type { PoolSource } from '../../../engine/profile/hooks/Traits';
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
function parsePools(body: JsonValue | undefined): ClusterbookNetwork[] {
  if (body !== null && !Array.isArray(body)) {
    throw new Error('it did not answer with a list of pools');
  }
  return ((body ?? []) as ClusterbookNetwork[]).sort((a, b) =>
    a.NetworkKey.localeCompare(b.NetworkKey, 'en', { numeric: true }),
  );
}

function toSuggestions(body: JsonValue | undefined): Suggestion[] {
  return parsePools(body).map(({ NetworkKey, Available, Total }) => ({
    value: NetworkKey,
    note: `${Available} of ${Total} addresses are free.`,
  }));
}

export function poolsOf(settings: ResolvedSettings): SuggestionSource {
  const source = clusterbookSource(settings.networkProviderConfig.value);
  return { path: POOL, read: readNetworks(source), parse: toSuggestions };
}

export function poolSizes(source: string): PoolSource {
  return {
    read: readNetworks(source),
    parse: body =>
      parsePools(body).map(({ NetworkKey, Available, Total }) => ({
        name: NetworkKey,
        free: Available,
        total: Total,
      })),
  };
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
  settings: ResolvedSettings,
): Lookup {
  const { read } = poolsOf(settings);
  const freeIn = (networks: JsonValue | undefined): number | undefined =>
    parsePools(networks).find(({ NetworkKey }) => NetworkKey === key)
      ?.Available;
  return {
    title: `the subnet has ${wanted === 1 ? 'a free address' : `${wanted} free addresses`}`,
    path: POOL,
    reads: [read, readAddresses(read.source, key)],
    evaluate([networks, addresses]) {
      const free = freeIn(networks);
      if (free === undefined) {
        const hint = `The platform knows: ${
          parsePools(networks)
            .map(({ NetworkKey }) => NetworkKey)
            .join(', ') || 'none'
        }.`;
        return [
          errorAt(
            POOL,
            'pool-unknown',
            `The platform has no addresses in the subnet ${key}.`,
            hint,
          ),
        ];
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
