import {
  createComponentExtension,
  createPlugin,
  createRoutableExtension,
} from '@backstage/core-plugin-api';
import { createScaffolderFieldExtension } from '@backstage/plugin-scaffolder-react';
import { PLUGIN_ID } from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { clusterRegistrationApiFactory } from './api/clusterRegistrationApiFactory';
import { createFormEditorsApi } from './extensions/createFormEditorsApi';
import { FORM_FIELDS } from './extensions/formFields';
import { fleetRouteRef, templateRouteRef } from './routes';

/**
 * The plugin for the legacy frontend system, whose routes an app can bind.
 *
 * @public
 */
export const clusterRegistrationPlugin = createPlugin({
  id: PLUGIN_ID,
  apis: [clusterRegistrationApiFactory, createFormEditorsApi([])],
  routes: { root: fleetRouteRef },
  externalRoutes: { template: templateRouteRef },
});

/**
 * Every cluster that the viewer may read.
 *
 * @public
 */
export const ClusterFleetPage: () => JSX.Element =
  clusterRegistrationPlugin.provide(
    createRoutableExtension({
      name: 'ClusterFleetPage',
      component: () => import('./extensions/FleetPage').then(m => m.FleetPage),
      mountPoint: fleetRouteRef,
    }),
  );

/**
 * The live status of the entity's cluster.
 *
 * @public
 */
export const EntityClusterStatusCard: () => JSX.Element =
  clusterRegistrationPlugin.provide(
    createComponentExtension({
      name: 'EntityClusterStatusCard',
      component: {
        lazy: () =>
          import('./card/EntityStatusCard').then(m => m.EntityStatusCard),
      },
    }),
  );

/**
 * A tab with the resource's parts, their conditions and events, its YAML and its history.
 *
 * @public
 */
export const EntityClusterDetailsContent: () => JSX.Element =
  clusterRegistrationPlugin.provide(
    createComponentExtension({
      name: 'EntityClusterDetailsContent',
      component: {
        lazy: () =>
          import('./card/detail/EntityDetails').then(m => m.EntityDetails),
      },
    }),
  );

/**
 * The fields of the form. Put this inside `<ScaffolderFieldExtensions>`.
 *
 * @public
 */
export const clusterRegistrationFields: JSX.Element = (
  <>
    {FORM_FIELDS.map(field => {
      const Extension = clusterRegistrationPlugin.provide(
        createScaffolderFieldExtension(field),
      );
      return <Extension key={field.name} />;
    })}
  </>
);
