import type {
  Catalogue,
  CatalogueRules,
  ProfileComponents,
} from '../../../engine/components/Catalogue';
import {
  AUTO_PROJECT_LABEL,
  CLUSTER_TYPE_LABEL,
  OPERATOR_ANNOTATIONS,
  OPERATOR_LABELS,
} from './reservedKeys';

/** Only a Cluster that Rancher builds can tell whether it is met. */
export const CILIUM_NEED = 'cilium';

/** The needs that a registration can answer, in words that complete "Tekton needs …". */
export const REGISTRATION_NEEDS: Readonly<Record<string, string>> = {
  address: 'a reserved IP address',
  dns: 'a DNS name',
  'dns-if-address': 'a DNS name when the cluster has a reserved address',
  'lb-range': 'a load balancer range with a start and a stop',
  'kind-cluster': 'the cluster type kind',
  [CILIUM_NEED]: 'Cilium as the network plugin',
};

export const REGISTRATION_CATALOGUE_RULES: CatalogueRules = {
  needs: Object.keys(REGISTRATION_NEEDS),
  ownLabels: [AUTO_PROJECT_LABEL, CLUSTER_TYPE_LABEL, ...OPERATOR_LABELS],
  privilegedLabels: ['allow-all', 'tier'],
  ownAnnotations: OPERATOR_ANNOTATIONS,
};

/** Where a ClusterRegistration or a Cluster keeps its choices. */
export function registrationComponents(
  catalogue: Catalogue,
): ProfileComponents {
  return {
    catalogue,
    toggles: ['spec', 'platform'],
    settings: ['spec', 'settings'],
    labels: ['spec', 'labels'],
    annotations: ['spec', 'annotations'],
  };
}
