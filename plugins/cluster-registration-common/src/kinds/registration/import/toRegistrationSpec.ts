import type { JsonObject } from '@backstage/types';
import pick from 'lodash/pick';
import pickBy from 'lodash/pickBy';
import set from 'lodash/set';
import type { Catalogue } from '../../../engine/components/Catalogue';
import {
  catalogueLabels,
  isSelectedBy,
} from '../../../engine/components/labels';
import { typedSetting } from '../../../engine/components/settings';
import { applyMergePatch } from '../../../engine/manifest/json';
import { checkStructure } from '../../../engine/schema/checkStructure';
import {
  AUTO_PROJECT_LABEL,
  reservedKeysOf,
  withoutReserved,
} from '../catalogue/reservedKeys';
import type { ClusterbookClusterSpec, RegistrationEnvironment } from '../types';

function switches(
  { labels = {} }: ClusterbookClusterSpec,
  { components }: Catalogue,
): JsonObject {
  const spec = { autoProject: labels[AUTO_PROJECT_LABEL] === 'true' };
  components
    .filter(each => isSelectedBy(each, labels))
    .forEach(({ id }) => set(spec, `platform.${id}`, true));
  return spec;
}

/** A value that its setting's type does not allow stays a plain annotation, where it may. */
function settings(
  raw: ClusterbookClusterSpec,
  catalogue: Catalogue,
): JsonObject {
  const annotations = withoutReserved(
    raw.annotations,
    reservedKeysOf(catalogue).annotations,
  );
  const spec = {};
  for (const setting of catalogue.settings) {
    const { path, annotation, schema, reserved } = setting;
    const text = raw.annotations?.[annotation] ?? '';
    const value = typedSetting(setting, text);
    if (text && (reserved || checkStructure(value, schema).length === 0)) {
      set(spec, `settings.${path}`, value);
      delete annotations[annotation];
    }
  }
  return { ...spec, annotations };
}

function serverAddress(raw: ClusterbookClusterSpec): string {
  if (raw.preserveKubeconfigServer) {
    return 'Kubeconfig';
  }
  return raw.useFQDNAsServer && raw.createDNS ? 'FQDN' : 'IP';
}

/**
 * The spec that comes closest to a raw one. A value is left out only where it
 * is sure to apply anyway, so all that an unknown environment could fill is written.
 */
export function toRegistrationSpec(
  raw: ClusterbookClusterSpec,
  environment: RegistrationEnvironment | undefined,
  catalogue: Catalogue,
): JsonObject {
  const unlessInherited = (
    value: string,
    inherited: string,
  ): string | undefined =>
    environment && value === inherited ? undefined : value;

  const argocdNamespace = raw.argocdNamespace || 'argocd';
  const { kubeconfigSecretRef: kubeconfig, existingSecretRef: existing } = raw;
  const usualKubeconfig =
    kubeconfig?.name === raw.clusterName &&
    kubeconfig.namespace === argocdNamespace &&
    (kubeconfig.key || 'kubeconfig') === 'kubeconfig';
  const reservesAddress = Boolean(raw.networkKey) && !raw.skipReservation;
  const createDNS = Boolean(raw.createDNS);
  const labels = withoutReserved(raw.labels, reservedKeysOf(catalogue).labels);
  const switched = catalogueLabels(catalogue);
  const { annotations, ...typed } = settings(raw, catalogue);

  // As a merge patch, it loses what is undefined.
  return applyMergePatch(
    {},
    {
      clusterType: raw.clusterType || undefined,
      network: {
        key: raw.networkKey || undefined,
        providerConfig: raw.networkKey
          ? unlessInherited(
              raw.providerConfigRef?.name || 'default',
              environment?.network?.providerConfig || 'default',
            )
          : undefined,
        skipReservation: raw.skipReservation,
        createDNS: createDNS === reservesAddress ? undefined : createDNS,
        releaseOnDelete: raw.releaseOnDelete,
        lbRange: raw.lbRange && pick(raw.lbRange, 'count', 'start', 'stop'),
      },
      kubeconfigSecretRef:
        kubeconfig && !usualKubeconfig
          ? pickBy(pick(kubeconfig, 'name', 'namespace', 'key'))
          : undefined,
      existingSecretRef: existing && pick(existing, 'name', 'namespace'),
      server: {
        address: serverAddress(raw),
        port: raw.serverPort || undefined,
        subdomain: raw.serverSubdomain || undefined,
      },
      ...(!existing && switches(raw, catalogue)),
      ...typed,
      labels: pickBy(labels, (_, key) =>
        existing ? !key.includes('/') : !switched.includes(key),
      ),
      annotations,
      argocdNamespace: unlessInherited(
        argocdNamespace,
        environment?.argocdNamespace || 'argocd',
      ),
    },
  );
}
