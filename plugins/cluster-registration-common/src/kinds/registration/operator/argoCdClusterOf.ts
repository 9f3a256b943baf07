import mapKeys from 'lodash/mapKeys';
import pickBy from 'lodash/pickBy';
import type { ArgoCdCluster } from '../../../engine/profile/hooks/ArgoCdCluster';
import { CLUSTERBOOK_CLUSTER } from '../constants';
import { platformLabels } from '../settings/platformLabels';
import type { ResolvedRegistration } from '../settings/resolveRegistration';
import { settingAnnotations } from './renderClusterbookCluster';

const PREFIX = `${CLUSTERBOOK_CLUSTER.group}/`;

function prefixed<T>(entries: Record<string, T>): Record<string, T> {
  return mapKeys(entries, (_, key) => PREFIX + key);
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
      labels: {},
      annotations: {},
      foreignPrefix: '',
      enabled: [],
    };
  }
  return {
    identified: owned,
    namespace: registration.argocdNamespace.value,
    labels: {
      'argocd.argoproj.io/secret-type': 'cluster',
      ...prefixed({
        'allocation-ip': ip,
        'allocation-zone': zone,
        'cluster-type': spec.clusterType ?? 'default',
      }),
      ...registration.labels,
      ...platformLabels(spec),
    },
    annotations: {
      ...registration.annotations,
      ...settingAnnotations(registration),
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
    foreignPrefix: environment ? PREFIX : '',
    enabled: registration.enabled.map(({ id }) => id),
  };
}
