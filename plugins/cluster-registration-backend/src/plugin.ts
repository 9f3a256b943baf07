import {
  coreServices,
  createBackendPlugin,
} from '@backstage/backend-plugin-api';
import { actionsRegistryServiceRef } from '@backstage/backend-plugin-api/alpha';
import {
  BUILT_IN_KINDS,
  PLUGIN_ID,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import {
  gitHostsExtensionPoint,
  profilesExtensionPoint,
} from '@cluster-registration/backstage-plugin-cluster-registration-node/alpha';
import { registerPermissions } from './auth/registerPermissions';
import { createCatalogRouter } from './catalog/createCatalogRouter';
import { EntityFeed } from './catalog/EntityFeed';
import { coreDeps } from './coreDeps';
import { createDoctorRouter } from './doctor/createDoctorRouter';
import { FleetIndex } from './fleet/FleetIndex';
import { createImportRouter } from './kinds/registration/import/createImportRouter';
import { followRepositories } from './polling/followRepositories';
import { createRunFlow } from './flows/runFlow';
import { RegisteredHosts } from './git/RegisteredHosts';
import { createProfilesRouter } from './http/createProfilesRouter';
import { createRouter } from './http/createRouter';
import { requestContextServiceRef } from './http/requestContextServiceRef';
import { builtInPlatforms } from './kinds/builtInPlatforms';
import { createPoolsRouter } from './kinds/registration/pools/createPoolsRouter';
import { registerActions } from './mcp/registerActions';
import { startNotifications } from './notifications/startNotifications';
import { checkEntityProfiles } from './registry/checkEntityProfiles';
import { HazardWatcher } from './pullRequests/hazards/HazardWatcher';
import { ProfileLoader } from './registry/profiles/ProfileLoader';
import { RegisteredKinds } from './registry/profiles/RegisteredKinds';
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
    const hosts = new RegisteredHosts();
    env.registerExtensionPoint(gitHostsExtensionPoint, hosts);

    env.registerInit({
      deps: {
        // Services are made in this order, and this one must come before the registry.
        requestContext: requestContextServiceRef,
        actionsRegistry: actionsRegistryServiceRef,
        httpRouter: coreServices.httpRouter,
        ...coreDeps,
      },
      async init({ requestContext, actionsRegistry, httpRouter, ...core }) {
        const registry = startRegistry(core, kinds.profiles, hosts);
        const fleet = new FleetIndex(registry, core.logger);
        const platforms = builtInPlatforms;
        const guarded = [...platforms.values()].flatMap(each => each.guarded);
        const status = startStatus(registry, fleet, guarded, core);
        const profileLoader = new ProfileLoader(registry, kinds, core);
        checkEntityProfiles(registry.targets, [
          ...kinds.profiles,
          ...profileLoader.list(),
        ]);
        core.lifecycle.addShutdownHook(await profileLoader.start());
        const services = { ...core, ...status, profileLoader, platforms };
        const feed = new EntityFeed(services);
        await followRepositories(feed.replica, registry, fleet, core);
        core.lifecycle.addShutdownHook(
          new HazardWatcher(status, core.logger).start(),
        );
        await startNotifications(services);
        registerPermissions(core.permissionsRegistry, ref => fleet.get(ref));
        const runFlow = createRunFlow(requestContext.auditor, services);
        const flows = { ...services, runFlow };
        httpRouter.use(createProfilesRouter(services));
        httpRouter.use(createCatalogRouter({ ...services, feed }));
        httpRouter.use(createDoctorRouter(services));
        httpRouter.use(createPoolsRouter(services));
        httpRouter.use(createImportRouter(flows));
        httpRouter.use(createRouter(flows));
        registerActions(actionsRegistry, flows);
      },
    });
  },
});
