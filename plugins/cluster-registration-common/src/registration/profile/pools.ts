import type { JsonValue } from '@backstage/types';
import { errorAt } from '../../findings/findings';
import type { Lookup, Suggestion, SuggestionSource } from '../../world/types';
import type { ResolvedSettings } from '../resolveSettings';

const POOL = 'spec.network.key';

/** clusterbook capitalises these fields, and answers null for none. */
function parsePools(body: JsonValue | undefined): Suggestion[] {
  if (body !== null && !Array.isArray(body)) {
    throw new Error('it did not answer with a list of pools');
  }
  return (
    (body ?? []) as { NetworkKey: string; Available: number; Total: number }[]
  )
    .map(({ NetworkKey, Available, Total }) => ({
      value: NetworkKey,
      note: `${Available} of ${Total} addresses are free.`,
      usable: Available > 0,
    }))
    .sort((a, b) => a.value.localeCompare(b.value, 'en', { numeric: true }));
}

export function poolsOf(settings: ResolvedSettings): SuggestionSource {
  const source = `clusterbook/${settings.networkProviderConfig.value}`;
  return {
    path: POOL,
    read: { source, path: '/api/v1/networks' },
    parse: parsePools,
  };
}

export function poolHasRoom(
  key: string,
  name: string,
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
      const pool = pools.find(({ value }) => value === key);
      const held =
        (cluster as { ips?: { network: string }[] | null } | undefined)?.ips ??
        [];
      if (!pool) {
        const hint = `The platform knows: ${pools.map(({ value }) => value).join(', ') || 'none'}.`;
        return [
          errorAt(
            POOL,
            'pool-unknown',
            `The platform has no addresses in the subnet ${key}.`,
            hint,
          ),
        ];
      }
      return pool.usable || held.some(({ network }) => network === key)
        ? []
        : [
            errorAt(
              POOL,
              'pool-full',
              `Every address in the subnet ${key} is taken.`,
              'Ask the platform team to free one.',
            ),
          ];
    },
  };
}
