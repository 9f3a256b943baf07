import { schemaModule, typesModule } from '../../generate/typeScript';
import type { ConfigurationSource } from '../../generate/types';
import { apiPage } from './apiPage';
import { composition } from './composition';
import { spec } from './spec';
import { status } from './status';
import { schema, xrd } from './xrd';

const GENERATED =
  'plugins/cluster-registration-common/src/kinds/cluster/generated';

export const cluster: ConfigurationSource = {
  name: 'cluster',
  xrd,
  composition,
  derivedFiles: async () => [
    {
      path: `${GENERATED}/schema.ts`,
      content: schemaModule('clusterSchema', schema),
    },
    {
      path: `${GENERATED}/types.ts`,
      content: await typesModule({
        ClusterSpec: spec,
        ClusterStatus: status,
      }),
    },
    { path: 'docs/api-cluster.md', content: apiPage() },
  ],
};
