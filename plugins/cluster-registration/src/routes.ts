import { createExternalRouteRef } from '@backstage/core-plugin-api';

/** Where a scaffolder template's form is. */
export const templateRouteRef = createExternalRouteRef({
  id: 'cluster-registration:template',
  optional: true,
  params: ['namespace', 'templateName'],
  defaultTarget: 'scaffolder.selectedTemplate',
});
