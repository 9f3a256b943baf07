import type { LiveResource, Manifest } from '../../engine/manifest/types';
import type {
  ClusterRegistrationSpec,
  ClusterRegistrationStatus,
} from './generated/types';

export type ClusterRegistration = Manifest<ClusterRegistrationSpec>;

/**
 * A manifest, with the live status where the caller has it: pinned values
 * beat the environment's.
 */
export type LiveRegistration = ClusterRegistration & {
  status?: ClusterRegistrationStatus;
};

/**
 * The `data` of an EnvironmentConfig: defaults, under the names they have in
 * `spec`. No schema guards it, so `checkRegistration` does.
 */
export type RegistrationEnvironment = Pick<
  ClusterRegistrationSpec,
  | 'providerConfigRef'
  | 'argocdNamespace'
  | 'settings'
  | 'labels'
  | 'annotations'
> & { network?: { key?: string; providerConfig?: string } };

export type ClusterbookClusterSpec = {
  clusterName: string;
  clusterType?: string;
  argocdNamespace?: string;
  networkKey?: string;
  providerConfigRef?: { name?: string };
  skipReservation?: boolean;
  createDNS?: boolean;
  releaseOnDelete?: boolean;
  preserveKubeconfigServer?: boolean;
  useFQDNAsServer?: boolean;
  serverPort?: number;
  serverSubdomain?: string;
  kubeconfigSecretRef?: { name: string; namespace: string; key?: string };
  existingSecretRef?: { name: string; namespace: string };
  lbRange?: { count?: number; start?: string; stop?: string };
  labels?: Record<string, string>;
  annotations?: Record<string, string>;
};

/** The operator's resource, which a registration becomes. */
export type ClusterbookCluster = Manifest<ClusterbookClusterSpec> & {
  spec: ClusterbookClusterSpec;
};

export type LiveClusterbookCluster = ClusterbookCluster & LiveResource;
