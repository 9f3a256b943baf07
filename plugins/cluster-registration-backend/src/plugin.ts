import {
  coreServices,
  createBackendPlugin,
} from '@backstage/backend-plugin-api';
import { eventsServiceRef } from '@backstage/plugin-events-node';
import { notificationService } from '@backstage/plugin-notifications-node';
import {
  PLUGIN_ID,
  clusterRegistrationPermissions,
  parseResourceRef,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { createCatalogRouter } from './catalog/createCatalogRouter';
import { EntityFeed } from './catalog/EntityFeed';
import { ownerOf } from './fleet/describeEntry';
import { followRepositories } from './fleet/repository/followRepositories';
import { startFleetIndex } from './fleet/startFleetIndex';
import { createHistoryRouter } from './history/createHistoryRouter';
import { startNotifications } from './notifications/startNotifications';
import { resourceRef, rules } from './permissions/rules';
import { createProfilesRouter } from './profiles/createProfilesRouter';
import { startProfiles } from './profiles/startProfiles';
import { RequestService } from './requests/RequestService';
import { createRouter } from './service/createRouter';

/**
 * The cluster registration backend.
 *
 * @public
 */
export const clusterRegistrationPlugin = createBackendPlugin({
  pluginId: PLUGIN_ID,
  register(env) {
    env.registerInit({
      deps: {
        auditor: coreServices.auditor,
        config: coreServices.rootConfig,
        database: coreServices.database,
        events: eventsServiceRef,
        httpAuth: coreServices.httpAuth,
        httpRouter: coreServices.httpRouter,
        lifecycle: coreServices.lifecycle,
        logger: coreServices.logger,
        notifications: notificationService,
        permissions: coreServices.permissions,
        permissionsRegistry: coreServices.permissionsRegistry,
        scheduler: coreServices.scheduler,
        userInfo: coreServices.userInfo,
      },
      async init({ events, httpRouter, ...services }) {
        const fleet = await startFleetIndex(services);
        const profiles = startProfiles(fleet, { ...services, events });
        httpRouter.use(createProfilesRouter({ ...services, fleet, profiles }));
        const feed = new EntityFeed(fleet, events, services.logger);
        await followRepositories(fleet, feed.replica, { ...services, events });
        await startNotifications(fleet, services);
        httpRouter.use(createCatalogRouter({ ...services, fleet, feed }));
        httpRouter.use(createHistoryRouter({ ...services, fleet }));
        services.permissionsRegistry.addResourceType({
          resourceRef,
          permissions: Object.values(clusterRegistrationPermissions),
          rules: Object.values(rules),
          getResources: async refs =>
            refs.map(parseResourceRef).map(ref => {
              const entry = ref && fleet.get(ref);
              return entry && { owner: ownerOf(entry) };
            }),
        });
        const requests = new RequestService(fleet);
        httpRouter.use(createRouter({ ...services, fleet, requests }));
      },
    });
  },
});
