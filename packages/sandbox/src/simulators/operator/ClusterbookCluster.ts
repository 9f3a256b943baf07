import type { Resource } from '../../kubernetes/types';

export const PREFIX = 'clusterbook.stuttgart-things.com/';

export type SecretRef = { name: string; namespace: string; key?: string };

export type ClusterbookSpec = {
  clusterName: string;
  clusterType?: string;
  networkKey?: string;
  providerConfigRef?: { name?: string };
  skipReservation?: boolean;
  createDNS?: boolean;
  releaseOnDelete?: boolean;
  preserveKubeconfigServer?: boolean;
  useFQDNAsServer?: boolean;
  serverSubdomain?: string;
  serverPort?: number;
  kubeconfigSecretRef?: SecretRef;
  existingSecretRef?: SecretRef;
  argocdNamespace?: string;
  labels?: Record<string, string>;
  annotations?: Record<string, string>;
  lbRange?: { count?: number; start?: string; stop?: string };
};

export type Allocation = {
  ip?: string;
  fqdn?: string;
  zone?: string;
  lbRangeStart?: string;
  lbRangeStop?: string;
};

export type ClusterbookCluster = Resource<
  ClusterbookSpec,
  Allocation & { secretName?: string; kubeconfigHash?: string }
> & { spec: ClusterbookSpec };

export type Secret = Resource & { data?: Record<string, string> };
