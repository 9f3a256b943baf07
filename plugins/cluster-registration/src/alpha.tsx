import {
  ApiBlueprint,
  createFrontendPlugin,
} from '@backstage/frontend-plugin-api';
import { EntityCardBlueprint } from '@backstage/plugin-catalog-react/alpha';
import {
  FormFieldBlueprint,
  createFormField,
} from '@backstage/plugin-scaffolder-react/alpha';
import { PLUGIN_ID } from '@cluster-registration/backstage-plugin-cluster-registration-common';
import kebabCase from 'lodash/kebabCase';
import { clusterRegistrationApiFactory } from './api/clusterRegistrationApiFactory';
import { FORM_FIELDS } from './form/formFields';
import { hasClusterRegistration } from './hasClusterRegistration';
import { templateRouteRef } from './routes';

export { clusterRegistrationTranslationRef } from './translation/clusterRegistrationTranslationRef';

/**
 * The plugin for the new frontend system.
 *
 * @alpha
 */
export default createFrontendPlugin({
  pluginId: PLUGIN_ID,
  externalRoutes: { template: templateRouteRef },
  extensions: [
    ApiBlueprint.make({
      params: define => define(clusterRegistrationApiFactory),
    }),
    EntityCardBlueprint.make({
      name: 'status',
      params: {
        type: 'content',
        filter: hasClusterRegistration,
        loader: () =>
          import('./card/EntityStatusCard').then(m => <m.EntityStatusCard />),
      },
    }),
    ...FORM_FIELDS.map(field =>
      FormFieldBlueprint.make({
        name: kebabCase(field.name),
        params: { field: async () => createFormField(field) },
      }),
    ),
  ],
});
