import type { Schema } from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { dnsLabel, ipAddress, OCTET, resourceName } from '../../xrd/fields';

const isAddress = (field: string): string =>
  `has(${field}) && ${field}.matches('^[0-9]{1,3}([.][0-9]{1,3}){3}$')`;

const asNumber = (field: string): string =>
  [3, 2, 1, 0]
    .map(
      (power, index) => `int(${field}.split('.')[${index}]) * ${256 ** power}`,
    )
    .join(' + ');

export const network: Schema = {
  type: 'object',
  title: 'Network',
  description: "The cluster's reserved IP address and its DNS name.",
  default: {},
  properties: {
    key: {
      type: 'string',
      title: 'Address pool',
      description:
        "The subnet of the cluster's nodes, as its first three numbers, such as 10.31.103. One address in it is reserved for the cluster. Defaults to the environment's pool, except for a kind cluster. Fixed once registered.",
      maxLength: 11,
      pattern: `^(${OCTET}[.]){2}${OCTET}$`,
    },
    providerConfig: {
      ...resourceName,
      title: 'Address service',
      description:
        "The ClusterbookProviderConfig of the clusterbook that keeps the pool. Defaults to the environment's, else default. Fixed once registered.",
    },
    skipReservation: {
      type: 'boolean',
      title: 'Register without an address',
      description:
        'Reserve no IP address and create no DNS name. Fixed once registered.',
      default: false,
    },
    createDNS: {
      type: 'boolean',
      title: 'Create a DNS name',
      description:
        'Point a wildcard DNS record at the reserved address. On by default when an address is reserved.',
    },
    releaseOnDelete: {
      type: 'boolean',
      title: 'Release the address on deletion',
      description:
        'Return the address to the pool when the cluster is deregistered.',
      default: false,
    },
    lbRange: {
      type: 'object',
      title: 'Load balancer range',
      description:
        'More addresses for LoadBalancer Services: either a start and a stop, or a count.',
      properties: {
        start: {
          ...ipAddress,
          title: 'First address',
          description:
            'The first address of a range that you choose, such as 172.18.255.200.',
        },
        stop: {
          ...ipAddress,
          title: 'Last address',
          description: 'The last address of that range.',
        },
        count: {
          type: 'integer',
          title: 'Number of addresses',
          description:
            'How many addresses to ask the pool for. A clusterbook that reserves one address at a time gives no range.',
          minimum: 1,
          maximum: 254,
        },
      },
      'x-kubernetes-validations': [
        {
          rule: 'has(self.count) ? !has(self.start) && !has(self.stop) : has(self.start) && has(self.stop)',
          message: 'Give either count, or both start and stop.',
        },
        {
          // A missing or malformed address is reported once, by its own check.
          rule: `!(${isAddress('self.start')} && ${isAddress('self.stop')}) || ${asNumber('self.start')} <= ${asNumber('self.stop')}`,
          message: 'The range ends before it starts. Swap start and stop.',
        },
      ],
    },
  },
};

export const server: Schema = {
  type: 'object',
  title: 'API server',
  description: "Where Argo CD connects to the cluster's API server.",
  default: {},
  properties: {
    address: {
      type: 'string',
      title: 'Address',
      description:
        "Kubeconfig keeps the kubeconfig's own URL. IP and FQDN use the reserved address or its DNS name, and work only if the API server answers there.",
      enum: ['Kubeconfig', 'IP', 'FQDN'],
      default: 'Kubeconfig',
    },
    port: {
      type: 'integer',
      title: 'Port',
      description: 'The port to use with IP or FQDN. Defaults to 6443.',
      minimum: 1,
      maximum: 65535,
    },
    subdomain: {
      ...dnsLabel,
      title: 'Subdomain',
      description:
        'With FQDN, what replaces the * of the wildcard DNS name. Defaults to api.',
    },
  },
};
