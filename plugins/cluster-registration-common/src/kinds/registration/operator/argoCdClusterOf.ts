import mapKeys from 'lodash/mapKeys';
import pickBy from 'lodash/pickBy';
import type {
  ArgoCdCluster,
  SecretEntries,
} from '../../../engine/profile/hooks/ArgoCdCluster';
import { CLUSTERBOOK_CLUSTER } from '../constants';
import type { ResolvedRegistration } from '../settings/resolveRegistration';

export const OPERATOR_PREFIX = `${CLUSTERBOOK_CLUSTER.group}/`;

function prefixed<T>(entries: Record<string, T>): Record<string, T> {
  return mapKeys(entries, (_, key) => OPERATOR_PREFIX + key);
}

/** The labels that the operator gives a Secret of its own accord. */
export function operatorLabels({
  ip,
  zone,
  clusterType,
}: {
  ip?: string;
  zone?: string;
  clusterType?: string;
}): SecretEntries {
  return {
    'argocd.argoproj.io/secret-type': 'cluster',
    ...prefixed({
      'allocation-ip': ip,
      'allocation-zone': zone,
      'cluster-type': clusterType,
    }),
  };
}

/** The cluster Secret as the operator writes it. */
export function argoCdClusterOf(
  registration: ResolvedRegistration,
): ArgoCdCluster {
  const { manifest, spec, existingSecret, environment } = registration;
  const { name } = manifest.metadata;
  const { registered, secretName, ip, fqdn, zone, lbRange } =
    manifest.status ?? {};
  // The Composition reports these only of a ClusterbookCluster that is its own.
  const owned = Boolean(registered || secretName);
  if (existingSecret) {
    const secret = existingSecret.value;
    return {
      // Argo CD's name for it is inside the Secret, which we do not read.
      identified: owned && [name, `cluster-${name}`].includes(secret.name),
      namespace: secret.namespace,
      labels: prefixed(registration.labels),
      annotations: {},
      foreignPrefix: '',
      enriches: true,
      keepsKeys: true,
      enabled: [],
    };
  }
  return {
    identified: owned,
    namespace: registration.argocdNamespace.value,
    labels: {
      ...operatorLabels({
        ip,
        zone,
        clusterType: spec.clusterType ?? 'default',
      }),
      ...registration.allLabels,
    },
    annotations: {
      ...registration.allAnnotations,
      ...prefixed(
        pickBy({
          'cluster-name': name,
          ip,
          fqdn,
          zone,
          'lb-range-start': lbRange?.start,
          'lb-range-stop': lbRange?.stop,
        }),
      ),
    },
    // Later releases of the operator add labels, such as cluster-ready.
    foreignPrefix: environment ? OPERATOR_PREFIX : '',
    pendingLabels:
      registration.reservesAddress.value && !ip
        ? [
            'allocation-ip',
            ...(registration.createDNS.value ? ['allocation-zone'] : []),
          ].map(key => OPERATOR_PREFIX + key)
        : [],
    keepsKeys: true,
    address: spec.server,
    enabled: registration.enabled.map(({ id }) => id),
  };
}
