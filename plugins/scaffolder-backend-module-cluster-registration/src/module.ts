import {
  coreServices,
  createBackendModule,
} from '@backstage/backend-plugin-api';
import { catalogServiceRef } from '@backstage/plugin-catalog-node';
import { scaffolderActionsExtensionPoint } from '@backstage/plugin-scaffolder-node';
import { clusterRegistrationServiceRef } from '@cluster-registration/backstage-plugin-cluster-registration-node';
import { createChangeAction } from './actions/createChangeAction';
import { createImportAction } from './actions/createImportAction';
import { createDecommissionAction } from './actions/createDecommissionAction';
import { createRegistrationAction } from './actions/createRegistrationAction';

/**
 * Adds the `clusterRegistration:*` actions to the scaffolder.
 *
 * @public
 */
export const scaffolderModuleClusterRegistration = createBackendModule({
  pluginId: 'scaffolder',
  moduleId: 'cluster-registration',
  register(env) {
    env.registerInit({
      deps: {
        auth: coreServices.auth,
        catalog: catalogServiceRef,
        clusterRegistration: clusterRegistrationServiceRef,
        scaffolder: scaffolderActionsExtensionPoint,
      },
      async init({ scaffolder, ...clients }) {
        scaffolder.addActions(
          createChangeAction(clients),
          createImportAction(clients),
          createRegistrationAction(clients),
          createDecommissionAction(clients),
        );
      },
    });
  },
});
