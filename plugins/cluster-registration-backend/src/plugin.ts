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
  BUILT_IN_KINDS,
  PLUGIN_ID,
  clusterRegistrationDoctorPermission,
  clusterRegistrationPermissions,
  parseResourceRef,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { profilesExtensionPoint } from '@cluster-registration/backstage-plugin-cluster-registration-node/alpha';
import { ownerOf } from './auth/ownerOf';
import { resourceRef, rules } from './auth/rules';
import { createCatalogRouter } from './catalog/createCatalogRouter';
import { EntityFeed } from './catalog/EntityFeed';
import { createDoctorRouter } from './doctor/createDoctorRouter';
import { FleetIndex } from './fleet/FleetIndex';
import { followRepositories } from './fleet/followRepositories';
import { RequestService } from './flows/create/RequestService';
import { measureRequests } from './flows/measureRequests';
import { Submissions } from './flows/Submissions';
import { createGitHost } from './git/createGitHost';
import { createProfilesRouter } from './http/createProfilesRouter';
import { createRouter } from './http/createRouter';
import { intakeServiceRef } from './http/intakeServiceRef';
import { builtInPlatforms } from './kinds/builtInPlatforms';
import { createPoolsRouter } from './kinds/registration/pools/createPoolsRouter';
import { registerActions } from './mcp/registerActions';
import { startNotifications } from './notifications/startNotifications';
import { RegisteredKinds } from './registry/profiles/RegisteredKinds';
import { startProfiles } from './registry/profiles/startProfiles';
import { startRegistry } from './registry/startRegistry';
import { startStatus } from './status/startStatus';

/**
 * The cluster registration backend.
 *
 * @public
 */
export const clusterRegistrationPlugin = createBackendPlugin({
  pluginId: PLUGIN_ID,
  register(env) {
    const kinds = new RegisteredKinds(BUILT_IN_KINDS);
    env.registerExtensionPoint(profilesExtensionPoint, kinds);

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
      async init({ intake, actionsRegistry, httpRouter, ...core }) {
        const registry = startRegistry(core, {
          builtInProfiles: kinds.profiles,
          createGitHost,
        });
        const fleet = new FleetIndex(registry, core.logger);
        const platforms = builtInPlatforms;
        const guardedParts = [...platforms.values()].flatMap(
          each => each.guarded,
        );
        const status = startStatus(registry, fleet, guardedParts, core);
        const profiles = startProfiles(registry, core, kinds);
        const services = { ...core, ...status, profiles, platforms };
        httpRouter.use(createProfilesRouter(services));
        const feed = new EntityFeed(services, core.events, core.logger);
        await followRepositories(feed.replica, services);
        await startNotifications(services);
        httpRouter.use(createCatalogRouter({ ...services, feed }));
        httpRouter.use(createDoctorRouter(services));
        httpRouter.use(createPoolsRouter(services));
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
        const requests = new RequestService(services);
        const auditor = measureRequests(intake.auditor, services.metrics);
        const submissions = new Submissions(auditor, services, requests);
        const flows = { ...services, auditor, requests, submissions };
        httpRouter.use(createRouter(flows));
        registerActions(actionsRegistry, flows);
      },
    });
  },
});
