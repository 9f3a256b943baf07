/** Each need in words that complete "Tekton needs …". */
export const NEEDS = {
  address: 'a reserved IP address',
  dns: 'a DNS name',
  'dns-if-address': 'a DNS name when the cluster has a reserved address',
  'lb-range': 'a load balancer range with a start and a stop',
  'env-label': 'the label env',
  'kind-cluster': 'the cluster type kind',
  vault: 'the Vault settings',
  nfs: 'an NFS server and share',
  'secondary-fqdn': 'a second DNS name',
};

/** Something other than a component that a component cannot work without. */
export type ComponentNeed = keyof typeof NEEDS;
