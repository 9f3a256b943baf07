import type { Schema } from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { hostName, resourceName, templateSafeText } from '../../xrd/fields';

const vault: Schema = {
  type: 'object',
  title: 'Vault',
  description: 'How the Vault issuer has certificates signed.',
  properties: {
    server: {
      type: 'string',
      title: 'Vault address',
      description: "Vault's URL, such as https://vault.example.org.",
      maxLength: 253,
      pattern: '^https?://[-A-Za-z0-9_.:/~%]+$',
    },
    pkiPath: {
      ...templateSafeText,
      title: 'Signing path',
      description: 'The path that signs certificates, such as pki/sign/web.',
    },
    authMethod: {
      type: 'string',
      title: 'Login method',
      description:
        'How cert-manager logs in: with a token, which is the default and which nothing renews, or with a Kubernetes service account.',
      enum: ['token', 'kubernetes'],
    },
    tokenSecret: {
      ...resourceName,
      title: 'Token Secret',
      description:
        "For token login: the name of the Secret that holds the token, in the cluster's cert-manager namespace.",
    },
    authMount: {
      ...templateSafeText,
      title: 'Auth mount',
      description:
        'For Kubernetes login: the mount path, such as /v1/auth/payments-dev.',
    },
    authRole: {
      ...templateSafeText,
      title: 'Auth role',
      description: 'For Kubernetes login: the Vault role.',
    },
    authServiceAccount: {
      ...resourceName,
      title: 'Service account',
      description:
        "For Kubernetes login: the service account. Defaults to the role's name.",
    },
  },
};

const nfs: Schema = {
  type: 'object',
  title: 'NFS',
  description: 'Where the NFS StorageClass keeps its volumes.',
  properties: {
    server: {
      ...templateSafeText,
      title: 'NFS server',
      description: "The server's host name or IP address.",
    },
    share: {
      ...templateSafeText,
      title: 'Share',
      description: 'The exported path, such as /exports/kubernetes.',
    },
    version: {
      type: 'string',
      title: 'NFS version',
      description: 'The protocol version. Defaults to 4.1.',
      enum: ['3', '4', '4.0', '4.1', '4.2'],
    },
    storageClassName: {
      ...resourceName,
      title: 'StorageClass name',
      description: 'The name that volume claims use. Defaults to nfs-csi.',
    },
    subdir: {
      ...templateSafeText,
      title: 'Folder',
      description:
        "The folder within the share. Defaults to the cluster's name.",
    },
    mountPermissions: {
      type: 'string',
      title: 'Mount permissions',
      description:
        'The octal mode to give a mounted folder, such as 0770. Defaults to 0, which leaves it as it is.',
      maxLength: 4,
      pattern: '^[0-7]+$',
    },
  },
};

// No field here has a schema default, because it would beat the environment's value.
export const settings: Schema = {
  type: 'object',
  title: 'Component settings',
  description:
    "Values that some components need. Each defaults to the environment's.",
  properties: {
    vault,
    nfs,
    secondaryFqdn: {
      ...hostName,
      title: 'Second DNS name',
      description:
        'The name that the second gateway serves, such as *.shop.example.org. You create its DNS record.',
    },
    wildcardIssuer: {
      ...resourceName,
      title: 'Wildcard certificate issuer',
      description:
        "The ClusterIssuer that signs the gateways' certificates, such as vault-pki. Defaults to the cluster CA.",
    },
  },
};
