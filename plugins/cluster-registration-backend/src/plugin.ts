import {
  coreServices,
  createBackendPlugin,
} from '@backstage/backend-plugin-api';
import { eventsServiceRef } from '@backstage/plugin-events-node';
import {
  PLUGIN_ID,
  clusterRegistrationPermissions,
  parseResourceRef,
} from '@cluster-registration/backstage-plugin-cluster-registration-common';
import {
  FLEET_CHANGED_TOPIC,
  coalesce,
} from '@cluster-registration/backstage-plugin-cluster-registration-node';
import { ownerOf } from './fleet/describeEntry';
import { startFleetIndex } from './fleet/startFleetIndex';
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
        events: eventsServiceRef,
        httpAuth: coreServices.httpAuth,
        httpRouter: coreServices.httpRouter,
        lifecycle: coreServices.lifecycle,
        logger: coreServices.logger,
        permissions: coreServices.permissions,
        permissionsRegistry: coreServices.permissionsRegistry,
        scheduler: coreServices.scheduler,
        userInfo: coreServices.userInfo,
      },
      async init({ events, httpRouter, ...services }) {
        const announce = coalesce(() =>
          events
            .publish({ topic: FLEET_CHANGED_TOPIC, eventPayload: {} })
            .catch((error: Error) =>
              services.logger.warn(
                'Cannot announce a change to the fleet',
                error,
              ),
            ),
        );
        const fleet = await startFleetIndex(services);
        fleet.subscribe(announce);
        const profiles = startProfiles(fleet, { ...services, events });
        httpRouter.use(createProfilesRouter({ ...services, fleet, profiles }));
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
