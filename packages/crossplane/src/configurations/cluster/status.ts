import type { Schema } from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { status as registration } from '../cluster-registration/status';
import { facts } from '../rancher-cluster/status';

export const status: Schema = {
  type: 'object',
  description: 'What is known of the cluster and its registration.',
  properties: {
    ...registration.properties,
    rancher: {
      type: 'object',
      description:
        'With the source Rancher: what is known of the cluster there.',
      properties: facts,
    },
  },
};
