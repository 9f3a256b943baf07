import type { ResourceType } from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';

export const XRD: ResourceType = {
  group: 'apiextensions.crossplane.io',
  // Crossplane 2 serves every XRD in this version too.
  version: 'v1',
  kind: 'CompositeResourceDefinition',
  plural: 'compositeresourcedefinitions',
  namespaced: false,
};

export const CRD: ResourceType = {
  ...XRD,
  group: 'apiextensions.k8s.io',
  kind: 'CustomResourceDefinition',
  plural: 'customresourcedefinitions',
};
