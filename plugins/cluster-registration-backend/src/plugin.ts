import {
  coreServices,
  createBackendPlugin,
} from '@backstage/backend-plugin-api';
import { eventsServiceRef } from '@backstage/plugin-events-node';
import { PLUGIN_ID } from '@cluster-registration/backstage-plugin-cluster-registration-common';
import {
  FLEET_CHANGED_TOPIC,
  coalesce,
} from '@cluster-registration/backstage-plugin-cluster-registration-node';
import { startFleetIndex } from './fleet/startFleetIndex';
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
        config: coreServices.rootConfig,
        events: eventsServiceRef,
        httpAuth: coreServices.httpAuth,
        httpRouter: coreServices.httpRouter,
        lifecycle: coreServices.lifecycle,
        logger: coreServices.logger,
        scheduler: coreServices.scheduler,
        userInfo: coreServices.userInfo,
      },
      async init({ events, httpAuth, httpRouter, userInfo, ...services }) {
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
        const fleet = await startFleetIndex({
          ...services,
          onChange: announce,
        });
        const requests = new RequestService(fleet);
        httpRouter.use(createRouter({ fleet, requests, httpAuth, userInfo }));
      },
    });
  },
});
