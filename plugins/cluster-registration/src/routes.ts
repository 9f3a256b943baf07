import {
  createExternalRouteRef,
  createRouteRef,
} from '@backstage/core-plugin-api';

export const fleetRouteRef = createRouteRef({
  id: 'cluster-registration:fleet',
});

/** Where a scaffolder template's form is. */
export const templateRouteRef = createExternalRouteRef({
  id: 'cluster-registration:template',
  optional: true,
  params: ['namespace', 'templateName'],
  defaultTarget: 'scaffolder.selectedTemplate',
});
