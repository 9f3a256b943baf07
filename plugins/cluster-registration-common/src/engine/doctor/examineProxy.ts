import { viewerHeaders } from '../access/viewer';
import type { ResourceRef } from '../fleet/ResourceRef';
import { collectionPath } from '../manifest/resourceType';
import type { LiveResource } from '../manifest/types';
import {
  type ReadFailure,
  failureOfError,
  failureOfResponse,
} from '../watch/ReadFailure';
import { AccessReview } from './AccessReview';
import { checkStreaming } from './checkStreaming';
import { type DoctorResult, failed, notRun, passed } from './DoctorResult';
import { howToRevoke, isDangerous } from './rights';
import type { DoctorCheck, DoctorProxy, KubernetesFetch } from './types';

type TokenAnswer = { token: string } | { reason: string };
type RequestToken = (ref: ResourceRef) => Promise<TokenAnswer>;

type Listing = {
  first?: LiveResource;
  failure?: ReadFailure;
  /** Whether it was Backstage that turned the caller away, and not the cluster. */
  byPortal?: boolean;
};

const TIMEOUT_MS = 15_000;

const NOT_WATCHED = notRun(
  'Nothing was read through the proxy.',
  'Mend the proxy’s reads first.',
);

async function listOne(
  send: KubernetesFetch,
  collection: string,
): Promise<Listing> {
  try {
    const response = await send(`${collection}?limit=1`, {
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
    const body = await response
      .clone()
      .json()
      .catch(() => undefined);
    if (response.ok && Array.isArray(body?.items)) {
      return { first: body.items[0] };
    }
    const failure = await failureOfResponse(response);
    return { failure, byPortal: body?.kind !== 'Status' };
  } catch (error) {
    return { failure: failureOfError(error, true) };
  }
}

function explain(
  { reason, message }: ReadFailure,
  byPortal: boolean | undefined,
  cluster: string,
): DoctorResult {
  if (byPortal && ['forbidden', 'unauthenticated'].includes(reason)) {
    return notRun(
      `The portal does not let you use its Kubernetes proxy: ${message}`,
      'A user needs the permissions kubernetes.proxy and kubernetes.clusters.read, and a restricted token the plugin kubernetes.',
    );
  }
  const fixes: Record<ReadFailure['reason'], string> = {
    'unknown-cluster': `Install Backstage’s Kubernetes backend plugin, and list a cluster named ${cluster} under kubernetes.clusterLocatorMethods.`,
    'not-installed': `Install Backstage’s Kubernetes backend plugin, and check that its cluster ${cluster} is the one that the repository is synced to.`,
    unauthenticated: `Check that the cluster ${cluster} under kubernetes.clusterLocatorMethods is the one that the target’s kubeconfig leads to.`,
    forbidden:
      'Have every gateway before the portal pass the header Backstage-Kubernetes-Authorization on.',
    'portal-unreachable': 'Check your connection to the portal.',
    unreachable: `Check the address and CA of the cluster ${cluster} under kubernetes.clusterLocatorMethods.`,
  };
  const result = reason === 'portal-unreachable' ? notRun : failed;
  return result(`A list through the proxy failed: ${message}`, fixes[reason]);
}

/** Lists and watches as a card does. */
async function tryWatching(
  { ref, type }: NonNullable<DoctorProxy['watch']>,
  cluster: string,
  send: KubernetesFetch,
  requestToken: RequestToken,
): Promise<DoctorCheck[]> {
  const checks = (
    reads: DoctorResult,
    streams: DoctorResult,
  ): DoctorCheck[] => [
    { id: 'proxy-reads', ...reads },
    { id: 'proxy-streams', ...streams },
  ];
  const answer = await requestToken(ref).catch((error: Error): TokenAnswer => ({
    reason: error.message,
  }));
  if (!('token' in answer)) {
    const message = `The backend gave you no token to try it with: ${answer.reason}`;
    const fix = `Mend the viewer accounts first, or run the doctor as someone who may read everything in ${ref.namespace}.`;
    return checks(notRun(message, fix), NOT_WATCHED);
  }
  const { token } = answer;
  const asViewer: KubernetesFetch = (path, init) =>
    send(path, {
      ...init,
      headers: { ...init.headers, ...viewerHeaders(token) },
    });
  const collection = collectionPath(type, ref.namespace);
  const { first, failure, byPortal } = await listOne(asViewer, collection);
  const found = failure
    ? checks(explain(failure, byPortal, cluster), NOT_WATCHED)
    : checks(
        passed(
          `With a card’s token it lists ${type.plural} in ${ref.namespace}.`,
        ),
        await checkStreaming(asViewer, collection, first?.metadata.name),
      );
  // A gateway's error may quote the request.
  return found.map(check => ({
    ...check,
    message: check.message.split(token).join('***'),
  }));
}

async function checkRights(
  { cluster, kinds, otherKinds, namespaces, teams }: DoctorProxy,
  send: KubernetesFetch,
): Promise<DoctorResult> {
  try {
    const excess = await new AccessReview(send).excess(
      namespaces,
      // The events of our resources are in the teams' namespaces, and in default.
      right =>
        right.resource === 'events' &&
        !isDangerous(right) &&
        ![...teams, 'default'].includes(right.namespace ?? ''),
      [...kinds, ...otherKinds],
    );
    return excess
      ? failed(
          `Whoever may use the proxy, of any team, can ${excess}.`,
          `The proxy’s account needs no role at all. ${howToRevoke('proxy')} Replace any Secret that it could read.`,
        )
      : passed(
          `Its own account can write nothing, and read no served kind, Secret or Object, in the ${namespaces.length} namespaces asked about.`,
        );
  } catch (error) {
    return notRun(
      `The cluster could not be asked for the proxy’s rights: ${failureOfError(error).message}`,
      `Mend the proxy’s reads first, and renew the credentials of the cluster ${cluster} under kubernetes.clusterLocatorMethods. A gateway must let POST through to /api/kubernetes/proxy.`,
    );
  }
}

/**
 * Checks Backstage's Kubernetes proxy. Only a client can: what stands between
 * it and the portal is part of the answer.
 */
export async function examineProxy(
  proxy: DoctorProxy,
  send: KubernetesFetch,
  requestToken: RequestToken,
): Promise<DoctorCheck[]> {
  const [watching, rights] = await Promise.all([
    proxy.watch
      ? tryWatching(proxy.watch, proxy.cluster, send, requestToken)
      : [],
    checkRights(proxy, send),
  ]);
  return [...watching, { id: 'proxy-confined', ...rights }];
}
