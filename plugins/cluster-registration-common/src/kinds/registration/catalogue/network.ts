import { defineComponents } from './defineComponents';

export const network = defineComponents('network', {
  'cilium-lb': {
    title: 'Load balancer',
    description:
      "Gives LoadBalancer Services the cluster's reserved IP address, announced by Cilium.",
    excludes: ['kind.ciliumLb'],
    needs: ['address'],
    whenSwitchedOff: 'deleted',
  },
  'cilium-gateway': {
    title: 'Gateway',
    description:
      "Creates an HTTPS gateway for every host name under the cluster's DNS name.",
    requires: ['network.certManagerClusterCa'],
    excludes: ['kind.exposeExternal'],
    needs: ['dns'],
    whenSwitchedOff: 'deleted',
  },
  'cilium-gateway-secondary': {
    title: 'Second gateway',
    description: 'Creates another HTTPS gateway for a DNS name of your choice.',
    requires: ['network.certManagerClusterCa'],
    needs: ['address', 'secondary-fqdn'],
    whenSwitchedOff: 'deleted',
  },
  'cert-manager-install': {
    title: 'cert-manager',
    description:
      'Installs cert-manager, which issues and renews TLS certificates.',
    excludes: ['kind.certManagerInstall'],
    needs: ['address'],
    whenSwitchedOff: 'left-running',
  },
  'cert-manager-selfsigned': {
    title: 'Self-signed issuer',
    description:
      'Adds an issuer of self-signed certificates, which the cluster CA starts from.',
    requires: ['network.certManagerInstall'],
    excludes: ['kind.certManagerSelfsigned'],
    needs: ['address'],
    whenSwitchedOff: 'deleted',
  },
  'cert-manager-cluster-ca': {
    title: 'Cluster CA',
    description:
      "Creates the cluster's own certificate authority and a wildcard certificate for its DNS name.",
    requires: ['network.certManagerSelfsigned'],
    excludes: ['kind.exposeExternal'],
    needs: ['dns'],
    whenSwitchedOff: 'deleted',
  },
  'cert-manager-vault-pki': {
    title: 'Vault issuer',
    description: 'Adds an issuer that has certificates signed by your Vault.',
    requires: ['network.certManagerInstall'],
    needs: ['address', 'vault'],
    whenSwitchedOff: 'deleted',
  },
  'trust-manager-install': {
    title: 'trust-manager',
    description:
      'Installs trust-manager, which hands CA certificates to your namespaces.',
    requires: ['network.certManagerInstall'],
    needs: ['address'],
    whenSwitchedOff: 'left-running',
  },
  'trust-manager-bundle': {
    title: 'Trust bundle',
    description:
      'Publishes the public CAs and the cluster CA as a ConfigMap that workloads can mount.',
    requires: ['network.trustManagerInstall', 'network.certManagerClusterCa'],
    needs: ['address'],
    whenSwitchedOff: 'deleted',
  },
});
