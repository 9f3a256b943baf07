import type { Claim, CompetingKind } from '../../../engine/profile/hooks/Claim';
import type { ProfileContext } from '../../../engine/profile/hooks/ProfileContext';
import { CLUSTERBOOK_CLUSTER } from '../constants';
import { clusterbookSource } from '../pools/clusterbookApi';
import { addressClaims, rangeClaims } from '../pools/lbRange';
import { poolClaim } from '../pools/pools';
import { resolveSettings } from '../settings/resolveSettings';
import { environmentName, environmentOf } from '../settings/selectEnvironment';
import type {
  ClusterbookClusterSpec,
  LiveRegistration,
  RegistrationEnvironment,
} from '../types';

const OWN_SECRET = 'Each cluster needs its own.';

function secretClaim(
  { namespace, name, key }: { namespace: string; name: string; key?: string },
  path: string,
  hint: string = OWN_SECRET,
): Claim {
  const what = `the Secret ${namespace}/${name}`;
  return { what, part: key, source: 'operatorCluster', path, hint };
}

function secretClaims(spec: ClusterbookClusterSpec): Claim[] {
  const { existingSecretRef, kubeconfigSecretRef: kubeconfig } = spec;
  if (existingSecretRef) {
    const { namespace, name } = existingSecretRef;
    return [secretClaim({ namespace, name }, 'spec.existingSecretRef')];
  }
  const forArgoCd = secretClaim(
    {
      namespace: spec.argocdNamespace || 'argocd',
      name: `cluster-${spec.clusterName}`,
    },
    'metadata.name',
    'Registering this name would overwrite it. Choose another name.',
  );
  // One Secret can hold the kubeconfigs of several clusters.
  const key = kubeconfig?.key || 'kubeconfig';
  return kubeconfig
    ? [
        secretClaim({ ...kubeconfig, key }, 'spec.kubeconfigSecretRef'),
        forArgoCd,
      ]
    : [forArgoCd];
}

function operatorClaims(spec: ClusterbookClusterSpec, ip: unknown): Claim[] {
  const { networkKey, skipReservation, lbRange, clusterName } = spec;
  const source = clusterbookSource(spec.providerConfigRef?.name || 'default');
  const waits = networkKey && !skipReservation && !ip;
  return [
    ...secretClaims(spec),
    ...rangeClaims(spec, source),
    ...addressClaims(ip, clusterName, source),
    ...(waits
      ? [poolClaim(networkKey, 1 + (Number(lbRange?.count) || 0), source)]
      : []),
  ];
}

/** Those that were made without the portal, and those that outlived their registration. */
export const clusterbookClusters: CompetingKind = {
  source: 'operatorCluster',
  type: CLUSTERBOOK_CLUSTER,
  keep: [
    ...[
      'argocdNamespace',
      'clusterName',
      'clusterType',
      'existingSecretRef',
      'kubeconfigSecretRef',
      'lbRange',
      'networkKey',
      'providerConfigRef',
      'skipReservation',
    ].map(field => `spec.${field}`),
    'status.ip',
  ],
  claims: ({ spec, status }) =>
    operatorClaims(spec as ClusterbookClusterSpec, status?.ip),
};

/** An environment that is not known may have its own Argo CD, so only its clusters are compared with each other. */
function assumedEnvironment(name: string): RegistrationEnvironment {
  return name === 'default'
    ? {}
    : { argocdNamespace: `<argocdNamespace of ${name}>` };
}

/** What the ClusterbookCluster that a registration becomes would claim. */
export function registrationClaims(
  manifest: LiveRegistration,
  context: ProfileContext,
): Claim[] {
  const { metadata, spec, status } = manifest;
  const settings = resolveSettings(
    manifest,
    environmentOf(manifest, context) ??
      assumedEnvironment(environmentName(manifest)),
  );
  return operatorClaims(
    {
      clusterName: metadata.name,
      clusterType: spec?.clusterType,
      argocdNamespace: settings.argocdNamespace.value,
      networkKey: settings.pool?.value,
      skipReservation: !settings.reservesAddress.value,
      providerConfigRef: { name: settings.networkProviderConfig.value },
      kubeconfigSecretRef: settings.kubeconfigSecret?.value,
      existingSecretRef: settings.existingSecret?.value,
      lbRange: spec?.network?.lbRange,
    },
    status?.ip,
  );
}
