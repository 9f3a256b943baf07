import {
  coreServices,
  createBackendModule,
} from '@backstage/backend-plugin-api';
import {
  catalogProcessingExtensionPoint,
  catalogServiceRef,
} from '@backstage/plugin-catalog-node';
import { eventsServiceRef } from '@backstage/plugin-events-node';
import { fleetFeedServiceRef } from '@cluster-registration/backstage-plugin-cluster-registration-node/internal';
import { FleetEntityProvider } from './FleetEntityProvider';
import { TemplateEntityProvider } from './TemplateEntityProvider';

/**
 * Gives every resource of the fleet a catalog entity, and every configured profile a template.
 *
 * @public
 */
export const catalogModuleClusterRegistration = createBackendModule({
  pluginId: 'catalog',
  moduleId: 'cluster-registration',
  register(env) {
    env.registerInit({
      deps: {
        auth: coreServices.auth,
        catalog: catalogServiceRef,
        clusterRegistration: fleetFeedServiceRef,
        events: eventsServiceRef,
        logger: coreServices.logger,
        processing: catalogProcessingExtensionPoint,
        scheduler: coreServices.scheduler,
      },
      async init({ processing, ...services }) {
        processing.addEntityProvider(new FleetEntityProvider(services));
        processing.addEntityProvider(new TemplateEntityProvider(services));
      },
    });
  },
});
