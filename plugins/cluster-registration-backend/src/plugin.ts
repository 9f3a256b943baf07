import {
  coreServices,
  createBackendPlugin,
} from '@backstage/backend-plugin-api';
import {
  actionsRegistryServiceRef,
  metricsServiceRef,
} from '@backstage/backend-plugin-api/alpha';
import { catalogServiceRef } from '@backstage/plugin-catalog-node';
import { eventsServiceRef } from '@backstage/plugin-events-node';
import { notificationService } from '@backstage/plugin-notifications-node';
import {
  PLUGIN_ID,
  clusterRegistrationDoctorPermission,
  clusterRegistrationPermissions,
  parseResourceRef,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { registerActions } from './mcp/registerActions';
import { createCatalogRouter } from './catalog/createCatalogRouter';
import { EntityFeed } from './catalog/EntityFeed';
import { createDoctorRouter } from './doctor/createDoctorRouter';
import { ownerOf } from './fleet/describeEntry';
import { followRepositories } from './fleet/repository/followRepositories';
import { startFleetIndex } from './fleet/startFleetIndex';
import { createHistoryRouter } from './http/createHistoryRouter';
import { measureRequests } from './flows/measureRequests';
import { startNotifications } from './notifications/startNotifications';
import { resourceRef, rules } from './auth/rules';
import { createProfilesRouter } from './http/createProfilesRouter';
import { startProfiles } from './registry/startProfiles';
import { RequestService } from './flows/create/RequestService';
import { createRouter } from './http/createRouter';
import { intakeServiceRef } from './http/intakeServiceRef';
import { Submissions } from './flows/Submissions';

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
        // Services are made in this order, and the intake must come before the registry.
        intake: intakeServiceRef,
        actionsRegistry: actionsRegistryServiceRef,
        auth: coreServices.auth,
        catalog: catalogServiceRef,
        config: coreServices.rootConfig,
        database: coreServices.database,
        discovery: coreServices.discovery,
        events: eventsServiceRef,
        httpAuth: coreServices.httpAuth,
        httpRouter: coreServices.httpRouter,
        lifecycle: coreServices.lifecycle,
        logger: coreServices.logger,
        metrics: metricsServiceRef,
        notifications: notificationService,
        permissions: coreServices.permissions,
        permissionsRegistry: coreServices.permissionsRegistry,
        scheduler: coreServices.scheduler,
        userInfo: coreServices.userInfo,
      },
      async init({ intake, actionsRegistry, events, httpRouter, ...services }) {
        const fleet = await startFleetIndex(services);
        const profiles = startProfiles(fleet, { ...services, events });
        httpRouter.use(createProfilesRouter({ ...services, fleet, profiles }));
        const feed = new EntityFeed(fleet, events, services.logger);
        await followRepositories(fleet, feed.replica, { ...services, events });
        await startNotifications(fleet, services);
        httpRouter.use(createCatalogRouter({ ...services, fleet, feed }));
        httpRouter.use(createHistoryRouter({ ...services, fleet }));
        httpRouter.use(createDoctorRouter({ ...services, fleet, profiles }));
        services.permissionsRegistry.addPermissions([
          clusterRegistrationDoctorPermission,
        ]);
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
        const auditor = measureRequests(intake.auditor, services.metrics);
        const submissions = new Submissions(auditor, fleet, requests);
        const flows = { ...services, auditor, fleet, requests, submissions };
        httpRouter.use(createRouter(flows));
        registerActions(actionsRegistry, flows);
      },
    });
  },
});
