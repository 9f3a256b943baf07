import type { Schema } from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { dnsLabel, resourceName } from '../../xrd/fields';

const secret: Record<string, Schema> = {
  name: { ...resourceName, title: 'Name', description: "The Secret's name." },
  namespace: {
    ...dnsLabel,
    title: 'Namespace',
    description: "The Secret's namespace. Defaults to Argo CD's.",
  },
};

export const kubeconfigSecretRef: Schema = {
  type: 'object',
  title: 'Kubeconfig Secret',
  description:
    "The Secret with the cluster's kubeconfig, on the cluster where Argo CD runs. A request through the portal gets <namespace>.<team>.<cluster>.kubeconfig written here. A manifest that names none uses the Secret named after the cluster in Argo CD's namespace. Registration waits until it exists.",
  required: ['name'],
  properties: {
    ...secret,
    key: {
      type: 'string',
      title: 'Key',
      description: 'The entry of the Secret that holds the kubeconfig.',
      maxLength: 253,
      pattern: '^[-._a-zA-Z0-9]+$',
      default: 'kubeconfig',
    },
  },
};

export const existingSecretRef: Schema = {
  type: 'object',
  title: 'Existing Argo CD Secret',
  description:
    'For a cluster that Argo CD already knows: its cluster Secret, which only gains the address, labels and annotations. Components cannot be switched on this way. The choice between this and a kubeconfig is fixed once registered.',
  required: ['name'],
  properties: secret,
};
