import type { ComponentGroup } from './types';

export const PLATFORMS: readonly ComponentGroup[] = [
  {
    id: 'cicd',
    title: 'CI/CD',
    description: 'Tools that build, deliver and provision.',
    label: 'cicd-platform',
  },
  {
    id: 'network',
    title: 'Network',
    description:
      'Load balancing, gateways and certificates, for a cluster that already runs Cilium.',
    label: 'network-platform',
  },
  {
    id: 'storage',
    title: 'Storage',
    description: 'Persistent volumes for your workloads.',
    label: 'storage-platform',
  },
  {
    id: 'security',
    title: 'Security',
    description: 'Secret delivery and policy enforcement.',
    label: 'security-platform',
  },
  {
    id: 'kind',
    title: 'kind',
    description:
      'Networking and certificates for a kind cluster, in place of the network platform.',
    label: 'kind-platform',
  },
];
