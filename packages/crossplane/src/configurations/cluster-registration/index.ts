import { schemaModule, typesModule } from '../../generate/typeScript';
import type { ConfigurationSource } from '../../generate/types';
import { apiPage } from './apiPage';
import { componentsPage } from './componentsPage';
import { composition } from './composition';
import { spec } from './spec';
import { status } from './status';
import { schema, xrd } from './xrd';

const GENERATED =
  'plugins/cluster-registration-common/src/kinds/registration/generated';

export const clusterRegistration: ConfigurationSource = {
  name: 'cluster-registration',
  xrd,
  composition,
  derivedFiles: async () => [
    {
      path: `${GENERATED}/schema.ts`,
      content: schemaModule('registrationSchema', schema),
    },
    {
      path: `${GENERATED}/types.ts`,
      content: await typesModule({
        ClusterRegistrationSpec: spec,
        ClusterRegistrationStatus: status,
      }),
    },
    { path: 'docs/api.md', content: apiPage() },
    { path: 'docs/components.md', content: componentsPage() },
  ],
};
