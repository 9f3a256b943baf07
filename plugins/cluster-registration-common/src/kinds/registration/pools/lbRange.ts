import { errorAt, warningAt } from '../../../engine/findings/findings';
import type { Claim } from '../../../engine/profile/hooks/Claim';
import type { Lookup } from '../../../engine/profile/hooks/Lookup';
import type { ClusterbookClusterSpec } from '../types';
import { addressesIn, readAddresses, readNetworks } from './clusterbookApi';

const PATH = 'spec.network.lbRange';
const MOST_NAMED = 5;

const toNumber = (ip: string): number =>
  ip.split('.').reduce((sum, part) => sum * 256 + Number(part), 0);
const subnetOf = (ip: string): string => ip.slice(0, ip.lastIndexOf('.'));

const isAddress = (value: unknown): value is string =>
  typeof value === 'string' && /^(?:\d{1,3}\.){3}\d{1,3}$/.test(value);

// Docker's default address pools, from which kind's network is taken.
const DOCKER = /^(?:172\.(?:1[7-9]|2\d|3[01])|192\.168)\./;

export function rangeClaims(
  { lbRange, clusterType }: ClusterbookClusterSpec,
  source: string,
): Claim[] {
  const { start, stop } = lbRange ?? {};
  if (
    !isAddress(start) ||
    !isAddress(stop) ||
    toNumber(start) > toNumber(stop)
  ) {
    return [];
  }
  // Every host has its own Docker network, and no manifest names the host.
  const mayBePrivate =
    clusterType === 'kind' && DOCKER.test(start) && DOCKER.test(stop);
  return [
    {
      what: `addresses between ${start} and ${stop}`,
      range: [toNumber(start), toNumber(stop)],
      source,
      path: PATH,
      hint: 'Choose other addresses.',
      ...(mayBePrivate && { onlyIf: 'both are on one Docker host’s network' }),
    },
  ];
}

/** Only a range can clash with it, as clusterbook hands no address out twice. */
export function addressClaims(
  ip: unknown,
  name: string,
  source: string,
): Claim[] {
  return isAddress(ip)
    ? [
        {
          what: `the address ${ip}`,
          range: [toNumber(ip), toNumber(ip)],
          part: name,
          source,
          path: 'spec.network.key',
          hint: 'Ask the platform team to move the range that covers it.',
        },
      ]
    : [];
}

/** Nothing reserves a range that is written out, so it can take other clusters' addresses. */
export function rangeIsFree(
  start: string,
  stop: string,
  name: string,
  source: string,
): Lookup {
  const subnets = [...new Set([subnetOf(start), subnetOf(stop)])];
  const covers = (ip: string): boolean =>
    toNumber(start) <= toNumber(ip) && toNumber(ip) <= toNumber(stop);
  const hint = 'Choose addresses that the platform does not hand out.';
  return {
    title: 'the load balancer range holds no other cluster’s reserved address',
    path: PATH,
    reads: [
      readNetworks(source),
      ...subnets.map(key => readAddresses(source, key)),
    ],
    evaluate([networks, ...lists]) {
      const swallowed = ((networks ?? []) as { NetworkKey: string }[])
        .map(({ NetworkKey }) => NetworkKey)
        .filter(key => !subnets.includes(key) && covers(`${key}.1`));
      const inside = lists.flatMap(addressesIn).filter(({ ip }) => covers(ip));
      const taken = [
        ...swallowed.map(key => `all of ${key}`),
        ...inside
          .filter(({ status, cluster }) => status && cluster !== name)
          .map(({ ip }) => ip),
      ];
      if (taken.length > 0) {
        const named =
          taken.slice(0, MOST_NAMED).join(', ') +
          (taken.length > MOST_NAMED ? ' and more' : '');
        return [
          errorAt(
            PATH,
            'range-taken',
            `The range covers addresses of other clusters: ${named}.`,
            hint,
          ),
        ];
      }
      const message =
        'The range covers free addresses of a pool, which a later cluster can be given.';
      return inside.some(({ status }) => !status)
        ? [warningAt(PATH, 'range-in-pool', message, hint)]
        : [];
    },
  };
}
