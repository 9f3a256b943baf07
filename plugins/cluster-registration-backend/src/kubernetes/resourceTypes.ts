import type { ResourceType } from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';

export function typeOf(
  apiVersion: string,
  kind: string,
  plural = `${kind.toLowerCase()}s`,
): ResourceType {
  const [version, group = ''] = apiVersion.split('/').reverse();
  return { group, version, kind, plural, namespaced: false };
}

// Crossplane 2 serves every XRD in this version too.
export const XRD = typeOf(
  'apiextensions.crossplane.io/v1',
  'CompositeResourceDefinition',
);
export const CRD = typeOf(
  'apiextensions.k8s.io/v1',
  'CustomResourceDefinition',
);
