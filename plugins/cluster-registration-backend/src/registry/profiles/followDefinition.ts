import type { JsonObject } from '@backstage/types';
import {
  type FollowEvent,
  type SchemaSource,
  followResources,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import type { Send } from '../../kubernetes/connect';

export type DefinitionRead = { document: JsonObject } | { problem: string };

const XRD = {
  // Crossplane 2 serves every XRD in this version too.
  path: '/apis/apiextensions.crossplane.io/v1/compositeresourcedefinitions',
  apiVersion: 'apiextensions.crossplane.io/v1',
  kind: 'CompositeResourceDefinition',
};

const CRD = {
  path: '/apis/apiextensions.k8s.io/v1/customresourcedefinitions',
  apiVersion: 'apiextensions.k8s.io/v1',
  kind: 'CustomResourceDefinition',
};

/** Reports a live XRD or CRD whenever it is read or changes. Resolves once the signal aborts. */
export function followDefinition(
  { xrd, crd }: SchemaSource,
  get: Send,
  onRead: (read: DefinitionRead) => void,
  signal: AbortSignal,
): Promise<void> {
  const { path, apiVersion, kind } = xrd ? XRD : CRD;
  const name = xrd ?? crd ?? '';
  const absent = { problem: `the ${kind} ${name} is not installed` };
  const selector = new URLSearchParams({
    fieldSelector: `metadata.name=${name}`,
  });

  const onEvent = (event: FollowEvent): void => {
    if (event.type === 'failed') {
      const { reason, message } = event.failure;
      onRead(
        reason === 'not-installed'
          ? absent
          : { problem: `the ${kind} ${name} cannot be read (${message})` },
      );
    } else if (event.type === 'deleted') {
      onRead(absent);
    } else if (event.type !== 'confirmed') {
      const found =
        event.type === 'listed' ? event.resources[0] : event.resource;
      // The items of a list have no kind, and the rest changes without meaning.
      const document = { apiVersion, kind, metadata: { name } };
      onRead(found ? { document: { ...document, spec: found.spec } } : absent);
    }
  };
  return followResources({
    get: (query, inner) => get(`${path}?${query}&${selector}`, inner),
    watchSeconds: 60,
    retrySeconds: 5,
    onEvent,
    signal,
  });
}
