import { defineComponents } from './defineComponents';

export const kind = defineComponents('kind', {
  'cilium-install': {
    title: 'Cilium for kind',
    description:
      'Installs Cilium as the network of a kind cluster that was created without one.',
    needs: ['kind-cluster'],
    whenSwitchedOff: 'left-running',
  },
  'cilium-lb': {
    title: 'Load balancer for kind',
    description:
      'Gives LoadBalancer Services addresses from a range on the Docker network.',
    requires: ['kind.ciliumInstall'],
    excludes: ['network.ciliumLb'],
    needs: ['lb-range'],
    whenSwitchedOff: 'deleted',
  },
  'cert-manager-install': {
    title: 'cert-manager for kind',
    description:
      'Installs cert-manager, which issues and renews TLS certificates.',
    excludes: ['network.certManagerInstall'],
    whenSwitchedOff: 'left-running',
  },
  'cert-manager-selfsigned': {
    title: 'Self-signed issuer for kind',
    description: 'Adds an issuer of self-signed certificates.',
    requires: ['kind.certManagerInstall'],
    excludes: ['network.certManagerSelfsigned'],
    whenSwitchedOff: 'deleted',
  },
  'expose-external': {
    title: 'Gateway for kind',
    description:
      "Creates a certificate authority and an HTTPS gateway for the cluster's DNS name.",
    label: 'clusterbook.stuttgart-things.com/expose-external',
    optIn: true,
    requires: ['kind.ciliumLb', 'kind.certManagerSelfsigned'],
    excludes: ['network.ciliumGateway', 'network.certManagerClusterCa'],
    needs: ['kind-cluster', 'dns'],
    releasePrefix: 'cert-manager-cluster-ca-',
    whenSwitchedOff: 'deleted',
  },
});
