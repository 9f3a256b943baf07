import type { ConfigurationSource } from '../../generate/types';
import { typeScriptFiles } from '../../generate/typeScript';
import { apiPage } from './apiPage';
import { componentsPage } from './componentsPage';
import { composition } from './composition';
import { schema, xrd } from './xrd';

export const clusterRegistration: ConfigurationSource = {
  name: 'cluster-registration',
  xrd,
  composition,
  derivedFiles: async () => [
    ...(await typeScriptFiles(
      'registration',
      'ClusterRegistration',
      'registrationSchema',
      schema,
    )),
    { path: 'docs/api.md', content: apiPage() },
    { path: 'docs/components.md', content: componentsPage() },
  ],
};
