import type { JsonObject } from '@backstage/types';
import pick from 'lodash/pick';
import pickBy from 'lodash/pickBy';
import set from 'lodash/set';
import { applyMergePatch } from '../../../engine/manifest/json';
import {
  AUTO_PROJECT_LABEL,
  COMPONENTS,
  COMPONENT_SETTINGS,
  RESERVED_ANNOTATIONS,
  RESERVED_LABELS,
  withoutReserved,
} from '../catalogue';
import { togglesInEffect } from '../settings/togglesInEffect';
import type { ClusterbookClusterSpec, RegistrationEnvironment } from '../types';

function switches({ labels = {} }: ClusterbookClusterSpec): JsonObject {
  const toggles = togglesInEffect(labels);
  const spec = { autoProject: toggles[AUTO_PROJECT_LABEL] === 'true' };
  for (const { id, label } of COMPONENTS) {
    if (toggles[label] === 'true') {
      set(spec, `platform.${id}`, true);
    }
  }
  return spec;
}

function settings({ annotations = {} }: ClusterbookClusterSpec): JsonObject {
  const spec = {};
  for (const { path, annotation } of COMPONENT_SETTINGS) {
    if (annotations[annotation]) {
      set(spec, `settings.${path}`, annotations[annotation]);
    }
  }
  return spec;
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
  const labels = withoutReserved(raw.labels, RESERVED_LABELS);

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
      ...(!existing && switches(raw)),
      ...settings(raw),
      labels: pickBy(labels, (_, key) => !existing || !key.includes('/')),
      annotations: withoutReserved(raw.annotations, RESERVED_ANNOTATIONS),
      argocdNamespace: unlessInherited(
        argocdNamespace,
        environment?.argocdNamespace || 'argocd',
      ),
    },
  );
}
