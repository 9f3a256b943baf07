import type { ConfigurationSource } from '../../generate/types';
import { typeScriptFiles } from '../../generate/typeScript';
import { apiPage } from './apiPage';
import { composition } from './composition';
import { schema, xrd } from './xrd';

export const rancherCluster: ConfigurationSource = {
  name: 'rancher-cluster',
  xrd,
  composition,
  derivedFiles: async () => [
    ...(await typeScriptFiles(
      'rancher',
      'RancherCluster',
      'rancherClusterSchema',
      schema,
    )),
    { path: 'docs/api-rancher-cluster.md', content: apiPage() },
  ],
};
