import type { Schema } from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { text } from '../../xrd/fields';

/** What a Cluster repeats under `status.rancher`. */
export const facts: Record<string, Schema> = {
  clusterId: text("The cluster's ID in Rancher."),
  kubernetesVersion: text('The version that Rancher was last given.'),
  connectionSecret: text(
    'The Secret in this namespace with the keys kube_config and node_command.',
  ),
};

export const status: Schema = {
  type: 'object',
  description: 'What is known of the cluster in Rancher.',
  properties: {
    reason: text('One stable word for the present state.'),
    message: text('The present state in a sentence, with what to do about it.'),
    ...facts,
  },
};
