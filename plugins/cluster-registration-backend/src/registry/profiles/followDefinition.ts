import type { JsonObject } from '@backstage/types';
import {
  type FollowEvent,
  type SchemaSource,
  apiVersionOf,
  collectionPath,
  followResources,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import type { Send } from '../../kubernetes/connect';
import { CRD, XRD } from '../../kubernetes/resourceTypes';

export type DefinitionRead = { document: JsonObject } | { problem: string };

/** Reports a live XRD or CRD whenever it is read or changes. Resolves once the signal aborts. */
export function followDefinition(
  { xrd, crd }: SchemaSource,
  get: Send,
  onRead: (read: DefinitionRead) => void,
  signal: AbortSignal,
): Promise<void> {
  const type = xrd ? XRD : CRD;
  const { kind } = type;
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
      const document = {
        apiVersion: apiVersionOf(type),
        kind,
        metadata: { name },
      };
      onRead(found ? { document: { ...document, spec: found.spec } } : absent);
    }
  };
  return followResources({
    get: (query, inner) =>
      get(`${collectionPath(type)}?${query}&${selector}`, inner),
    watchSeconds: 60,
    retrySeconds: 5,
    onEvent,
    signal,
  });
}
