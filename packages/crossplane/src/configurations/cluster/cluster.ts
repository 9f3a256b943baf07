import type { ConfigurationSource } from '../../generate/types';
import { typeScriptFiles } from '../../generate/typeScript';
import { apiPage } from './apiPage';
import { composition } from './composition';
import { schema, xrd } from './xrd';

export const cluster: ConfigurationSource = {
  name: 'cluster',
  xrd,
  composition,
  derivedFiles: async () => [
    ...(await typeScriptFiles('cluster', 'Cluster', 'clusterSchema', schema)),
    { path: 'docs/api-cluster.md', content: apiPage() },
  ],
};
