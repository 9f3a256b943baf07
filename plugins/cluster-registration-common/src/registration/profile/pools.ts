import type { JsonValue } from '@backstage/types';
import { errorAt } from '../../findings/findings';
import type { PoolSource } from '../../fleet/Traits';
import type { Lookup, Suggestion, SuggestionSource } from '../../world/types';
import type { ResolvedSettings } from '../resolveSettings';

const POOL = 'spec.network.key';
const NETWORKS = '/api/v1/networks';

type Pool = { NetworkKey: string; Available: number; Total: number };

/** clusterbook answers null for none. */
function parsePools(body: JsonValue | undefined): Pool[] {
  if (body !== null && !Array.isArray(body)) {
    throw new Error('it did not answer with a list of pools');
  }
  return ((body ?? []) as Pool[]).sort((a, b) =>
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
  const source = `clusterbook/${settings.networkProviderConfig.value}`;
  return {
    path: POOL,
    read: { source, path: NETWORKS },
    parse: toSuggestions,
  };
}

export function poolSizes(source: string): PoolSource {
  return {
    read: { source, path: NETWORKS },
    parse: body =>
      parsePools(body).map(({ NetworkKey, Available, Total }) => ({
        name: NetworkKey,
        free: Available,
        total: Total,
      })),
  };
}

export function poolHasRoom(
  key: string,
  name: string,
  wanted: number,
  settings: ResolvedSettings,
): Lookup {
  const { read } = poolsOf(settings);
  return {
    title: 'the subnet has a free address',
    path: POOL,
    reads: [
      read,
      {
        source: read.source,
        path: `/api/v1/clusters/${encodeURIComponent(name)}`,
      },
    ],
    judge([networks, cluster]) {
      const pools = parsePools(networks);
      const free = pools.find(
        ({ NetworkKey }) => NetworkKey === key,
      )?.Available;
      if (free === undefined) {
        const hint = `The platform knows: ${pools.map(({ NetworkKey }) => NetworkKey).join(', ') || 'none'}.`;
        return [
          errorAt(
            POOL,
            'pool-unknown',
            `The platform has no addresses in the subnet ${key}.`,
            hint,
          ),
        ];
      }
      const { ips } = (cluster ?? {}) as { ips?: { network: string }[] | null };
      const held = (ips ?? []).filter(({ network }) => network === key).length;
      const message = free
        ? `The subnet ${key} has ${free} free addresses, and ${wanted} are asked for.`
        : `Every address in the subnet ${key} is taken.`;
      return free + held >= wanted
        ? []
        : [
            errorAt(
              POOL,
              'pool-full',
              message,
              'Ask the platform team for more.',
            ),
          ];
    },
  };
}
