import type { JsonObject } from '@backstage/types';
import pickBy from 'lodash/pickBy';
import type { Catalogue } from '../../../engine/components/Catalogue';
import {
  type FieldChange,
  changedValues,
} from '../../../engine/manifest/fields';
import {
  applyMergePatch,
  isJsonObject,
  objectOf,
} from '../../../engine/manifest/json';
import { CLUSTER_TYPE_LABEL } from '../catalogue/reservedKeys';
import { togglesInEffect } from '../settings/togglesInEffect';

// The operator's own defaults: its CRD has none.
const DEFAULTS: JsonObject = {
  argocdNamespace: 'argocd',
  clusterType: 'default',
  createDNS: false,
  preserveKubeconfigServer: false,
  releaseOnDelete: false,
  serverPort: 6443,
  serverSubdomain: 'api',
  skipReservation: false,
  useFQDNAsServer: false,
};

function labelsInEffect(spec: JsonObject, catalogue: Catalogue): JsonObject {
  const labels = objectOf(spec.labels);
  // In enrich mode the operator prefixes each key, so none is a switch.
  if (spec.existingSecretRef) {
    return labels;
  }
  const repeatsType = labels[CLUSTER_TYPE_LABEL] === spec.clusterType;
  const gates = catalogue.components.flatMap(each => each.gates);
  return {
    ...pickBy(
      labels,
      (_, key) =>
        !gates.includes(key) && !(repeatsType && key === CLUSTER_TYPE_LABEL),
    ),
    ...togglesInEffect(labels, catalogue),
  };
}

function inEffect(written: JsonObject, catalogue: Catalogue): JsonObject {
  // The operator reads an empty value as an absent one.
  const spec = applyMergePatch(DEFAULTS, pickBy(written, Boolean));
  const { kubeconfigSecretRef: secret } = spec;
  return {
    ...spec,
    ...(isJsonObject(secret) && {
      kubeconfigSecretRef: { ...secret, key: secret.key || 'kubeconfig' },
    }),
    ...(!spec.networkKey && { providerConfigRef: undefined }),
    useFQDNAsServer:
      spec.useFQDNAsServer && spec.createDNS && !spec.preserveKubeconfigServer,
    labels: labelsInEffect(spec, catalogue),
  };
}

/**
 * How the specs of two ClusterbookClusters differ in effect. Writing out a
 * value that already applies is no difference.
 */
export function compareClusterbookClusters(
  before: JsonObject,
  after: JsonObject,
  catalogue: Catalogue,
): FieldChange[] {
  return changedValues(
    { spec: inEffect(before, catalogue) },
    { spec: inEffect(after, catalogue) },
  );
}
