import type { JsonObject } from '@backstage/types';
import {
  CATALOGUE_ANNOTATION,
  type FollowEvent,
  type LiveResource,
  type ReadFailure,
  type SchemaSource,
  apiVersionOf,
  collectionPath,
  failureOfError,
  failureOfResponse,
  followResources,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { pick } from 'lodash';
import type { Send } from '../../kubernetes/connect';
import { CRD, XRD } from '../../kubernetes/resourceTypes';

export type DefinitionRead =
  { document: JsonObject } | { problem: string; reason: ReadFailure['reason'] };

const GET_DEADLINE_MS = 15_000;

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
  const absent = {
    problem: `the ${kind} ${name} is not installed`,
    reason: 'not-installed' as const,
  };
  const selector = new URLSearchParams({
    fieldSelector: `metadata.name=${name}`,
  });

  const onFound = (found: LiveResource | undefined): void => {
    // The items of a list have no kind, and the rest changes without meaning.
    const annotations = pick(found?.metadata.annotations, [
      CATALOGUE_ANNOTATION,
    ]);
    const document = {
      apiVersion: apiVersionOf(type),
      kind,
      metadata: { name, annotations },
    };
    onRead(found ? { document: { ...document, spec: found.spec } } : absent);
  };
  const onFailure = ({ reason, message }: ReadFailure): void =>
    onRead(
      reason === 'not-installed'
        ? absent
        : {
            problem: `the ${kind} ${name} cannot be read (${message})`,
            reason,
          },
    );
  // An account that may get it, but not watch it, gets it each time that the list is refused.
  const poll = async (): Promise<void> => {
    const response = await get(
      `${collectionPath(type)}/${name}`,
      AbortSignal.any([signal, AbortSignal.timeout(GET_DEADLINE_MS)]),
    );
    if (response.ok) onFound(await response.json());
    else onFailure(await failureOfResponse(response));
  };

  const onEvent = (event: FollowEvent): void => {
    if (event.type === 'failed' && event.failure.reason === 'forbidden') {
      poll().catch(error => onFailure(failureOfError(error)));
    } else if (event.type === 'failed') {
      onFailure(event.failure);
    } else if (event.type === 'deleted') {
      onRead(absent);
    } else if (event.type !== 'confirmed') {
      onFound(event.type === 'listed' ? event.resources[0] : event.resource);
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
