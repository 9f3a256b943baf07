import {
  ApiBlueprint,
  PageBlueprint,
  createFrontendPlugin,
} from '@backstage/frontend-plugin-api';
import {
  EntityCardBlueprint,
  EntityContentBlueprint,
} from '@backstage/plugin-catalog-react/alpha';
import {
  FormFieldBlueprint,
  createFormField,
} from '@backstage/plugin-scaffolder-react/alpha';
import { PLUGIN_ID } from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import StorageIcon from '@material-ui/icons/Storage';
import kebabCase from 'lodash/kebabCase';
import { clusterRegistrationApiFactory } from './api/clusterRegistrationApiFactory';
import { FORM_FIELDS } from './extensions/formFields';
import { hasClusterRegistration } from './hasClusterRegistration';
import { fleetRouteRef, templateRouteRef } from './routes';

export { clusterRegistrationTranslationRef } from './translation/clusterRegistrationTranslationRef';

/**
 * The plugin for the new frontend system.
 *
 * @alpha
 */
export default createFrontendPlugin({
  pluginId: PLUGIN_ID,
  routes: { root: fleetRouteRef },
  externalRoutes: { template: templateRouteRef },
  extensions: [
    ApiBlueprint.make({
      params: define => define(clusterRegistrationApiFactory),
    }),
    PageBlueprint.make({
      params: {
        path: '/clusters',
        title: 'Clusters',
        icon: <StorageIcon fontSize="inherit" />,
        routeRef: fleetRouteRef,
        loader: () =>
          import('./extensions/FleetRoutes').then(m => <m.FleetRoutes />),
      },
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
    EntityContentBlueprint.make({
      name: 'details',
      params: {
        path: '/details',
        title: 'Details',
        filter: hasClusterRegistration,
        loader: () =>
          import('./card/detail/EntityDetails').then(m => <m.EntityDetails />),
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
