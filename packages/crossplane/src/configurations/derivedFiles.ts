import {
  type Catalogue,
  schemaWithComponents,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import type { GeneratedFile } from '../generate/types';
import { typeScriptFiles } from '../generate/typeScript';
import { apiPage as clusterPage } from './cluster/apiPage';
import { schema as clusterSchema } from './cluster/xrd';
import { apiPage as registrationPage } from './cluster-registration/apiPage';
import { componentsPage } from './cluster-registration/componentsPage';
import { schema as registrationSchema } from './cluster-registration/xrd';
import { apiPage as rancherPage } from './rancher-cluster/apiPage';
import { schema as rancherSchema } from './rancher-cluster/xrd';

/** The types and docs that follow from the Configurations. */
export async function derivedFiles(
  catalogue: Catalogue,
): Promise<GeneratedFile[]> {
  const registration = schemaWithComponents(registrationSchema, catalogue);
  const cluster = schemaWithComponents(clusterSchema, catalogue);
  const modules = await Promise.all([
    typeScriptFiles(
      'registration',
      'ClusterRegistration',
      'registrationSchema',
      registration,
    ),
    typeScriptFiles(
      'rancher',
      'RancherCluster',
      'rancherClusterSchema',
      rancherSchema,
    ),
    typeScriptFiles('cluster', 'Cluster', 'clusterSchema', cluster),
  ]);
  return [
    ...modules.flat(),
    { path: 'docs/api.md', content: registrationPage(registration) },
    { path: 'docs/api-rancher-cluster.md', content: rancherPage() },
    { path: 'docs/api-cluster.md', content: clusterPage() },
    { path: 'docs/components.md', content: componentsPage(catalogue) },
  ];
}
