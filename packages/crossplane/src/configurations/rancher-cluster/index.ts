import { schemaModule, typesModule } from '../../generate/typeScript';
import type { ConfigurationSource } from '../../generate/types';
import { apiPage } from './apiPage';
import { composition } from './composition';
import { spec } from './spec';
import { status } from './status';
import { schema, xrd } from './xrd';

const GENERATED =
  'plugins/cluster-registration-common/src/kinds/rancher/generated';

export const rancherCluster: ConfigurationSource = {
  name: 'rancher-cluster',
  xrd,
  composition,
  derivedFiles: async () => [
    {
      path: `${GENERATED}/schema.ts`,
      content: schemaModule('rancherClusterSchema', schema),
    },
    {
      path: `${GENERATED}/types.ts`,
      content: await typesModule({
        RancherClusterSpec: spec,
        RancherClusterStatus: status,
      }),
    },
    { path: 'docs/api-rancher-cluster.md', content: apiPage() },
  ],
};
