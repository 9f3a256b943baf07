import {
  ApiBlueprint,
  PageBlueprint,
  createExtensionInput,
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
import { clusterRegistrationApiFactory } from './api/clusterRegistrationApiFactory';
import { formEditorsApiRef } from './api/formEditorsApiRef';
import { FormEditorBlueprint } from './extensions/FormEditorBlueprint';
import { FORM_FIELDS } from './extensions/formFields';
import { hasClusterRegistration } from './hasClusterRegistration';
import { BUILT_IN_EDITORS } from './kinds/builtInEditors';
import { fleetRouteRef, templateRouteRef } from './routes';

export type { FormEditor, FormEditorProps } from './api/FormEditor';
export { createFormEditorsApi } from './extensions/createFormEditorsApi';
export { FormEditorBlueprint };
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
    ApiBlueprint.makeWithOverrides({
      name: 'form-editors',
      inputs: {
        editors: createExtensionInput([FormEditorBlueprint.dataRefs.editor]),
      },
      factory(originalFactory, { inputs }) {
        const editors = inputs.editors.map(each =>
          each.get(FormEditorBlueprint.dataRefs.editor),
        );
        return originalFactory(define =>
          define({
            api: formEditorsApiRef,
            deps: {},
            factory: () => ({ editors }),
          }),
        );
      },
    }),
    ...BUILT_IN_EDITORS.map(editor =>
      FormEditorBlueprint.make({
        name: editor.profile ?? editor.code,
        params: editor,
      }),
    ),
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
        // Lodash's kebabCase would add its Unicode tables to every page.
        name: field.name.replace(/\B[A-Z]/g, '-$&').toLowerCase(),
        params: { field: async () => createFormField(field) },
      }),
    ),
  ],
});
