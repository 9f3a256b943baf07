import type { JsonValue } from '@backstage/types';
import type { Finding } from '../../findings/Finding';
import { errorAt, quote } from '../../findings/findings';
import type { LiveResource } from '../../manifest/types';
import { mustExist, pathOf } from '../../world/mustExist';
import type { Lookup, Suggestion, SuggestionSource } from '../../world/types';
import {
  CLUSTERBOOK_CLUSTER,
  REGISTRATION_OWNER_ANNOTATION,
} from '../constants';
import { type ResolvedSettings, resolveSettings } from '../resolveSettings';
import type { ClusterRegistration, RegistrationEnvironment } from '../types';

const POOL = 'spec.network.key';

const PROVIDER_CONFIG = {
  group: 'kubernetes.m.crossplane.io',
  version: 'v1alpha1',
  kind: 'ClusterProviderConfig',
  plural: 'clusterproviderconfigs',
  namespaced: false,
};

const CLUSTERBOOK_PROVIDER_CONFIG = {
  ...CLUSTERBOOK_CLUSTER,
  kind: 'ClusterbookProviderConfig',
  plural: 'clusterbookproviderconfigs',
};

function judgeExisting(
  existing: LiveResource,
  { metadata, spec }: ClusterRegistration,
  settings: ResolvedSettings,
): Finding[] {
  const controller = existing.metadata.ownerReferences?.find(
    each => each.controller,
  );
  const owner = controller
    ? `${controller.kind} ${controller.name}`
    : existing.metadata.annotations?.[REGISTRATION_OWNER_ANNOTATION];
  const mayHaveIt = owner
    ? owner === `${metadata.namespace}/${metadata.name}`
    : spec?.adopt;
  if (!mayHaveIt || existing.metadata.deletionTimestamp) {
    const by = owner ? `for ${owner}` : 'without the portal';
    const message = `The name ${quote(metadata.name)} is already taken: a cluster was registered under it ${by}.`;
    const hint = mayHaveIt
      ? 'It is being deregistered. Try again once it is gone.'
      : 'Choose another name.';
    return [errorAt('metadata.name', 'name-taken', message, hint)];
  }

  // The Composition would hold back any request that differs in these.
  const fixed: [
    path: string,
    registered: JsonValue | undefined,
    asked: JsonValue | undefined,
  ][] = [
    [POOL, existing.spec?.networkKey || undefined, settings.pool?.value],
    [
      'spec.clusterType',
      existing.spec?.clusterType || 'default',
      spec?.clusterType,
    ],
    [
      'spec.network.skipReservation',
      existing.spec?.skipReservation ?? false,
      spec?.network?.skipReservation,
    ],
    [
      'spec.argocdNamespace',
      existing.spec?.argocdNamespace || 'argocd',
      settings.argocdNamespace.value,
    ],
    [
      'spec.existingSecretRef',
      existing.spec?.existingSecretRef ? 'set' : 'not set',
      spec?.existingSecretRef ? 'set' : 'not set',
    ],
  ];
  return [
    {
      severity: 'info',
      code: 'picks-up',
      path: 'metadata.name',
      message:
        'A cluster is still registered under this name. This request picks it up, with its address.',
    },
    ...fixed
      .filter(([, registered, asked]) => registered !== asked)
      .map(([path, registered]) =>
        errorAt(
          path,
          'fixed-field',
          `The cluster is registered with ${quote(registered)} here, which cannot change.`,
          'Use the same, or choose another name.',
        ),
      ),
  ];
}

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

function poolsOf(settings: ResolvedSettings): SuggestionSource {
  const source = `clusterbook/${settings.networkProviderConfig.value}`;
  return {
    path: POOL,
    read: { source, path: '/api/v1/networks' },
    parse: parsePools,
  };
}

function poolHasRoom(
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

export function registrationLookups(
  manifest: ClusterRegistration,
  environment: RegistrationEnvironment | undefined,
): Lookup[] {
  const { name } = manifest.metadata;
  const settings = resolveSettings(manifest, environment);
  const pool = settings.reservesAddress.value
    ? settings.pool?.value
    : undefined;
  return [
    {
      title: 'no other ClusterbookCluster has the name',
      path: 'metadata.name',
      reads: [
        { source: 'operatorCluster', path: pathOf(CLUSTERBOOK_CLUSTER, name) },
      ],
      judge: ([existing]) =>
        existing
          ? judgeExisting(existing as LiveResource, manifest, settings)
          : [],
    },
    mustExist({
      source: 'cluster',
      type: PROVIDER_CONFIG,
      name: settings.providerConfigRef.value,
      path: 'spec.providerConfigRef',
    }),
    ...(pool
      ? [
          mustExist({
            source: 'operatorCluster',
            type: CLUSTERBOOK_PROVIDER_CONFIG,
            name: settings.networkProviderConfig.value,
            path: 'spec.network.providerConfig',
          }),
          poolHasRoom(pool, name, settings),
        ]
      : []),
  ];
}

export function registrationSuggestions(
  manifest: ClusterRegistration,
  environment: RegistrationEnvironment | undefined,
): SuggestionSource[] {
  return [poolsOf(resolveSettings(manifest, environment))];
}
