import { collectionPath } from '../manifest/resourceType';
import type { LiveResource, ResourceType } from '../manifest/types';
import {
  type ReadFailure,
  failureOfError,
  failureOfResponse,
} from '../watch/ReadFailure';
import { AccessReview } from './AccessReview';
import { checkStreaming } from './checkStreaming';
import { howToRevoke } from './rights';
import type { DoctorCheck, DoctorProxy, KubernetesFetch } from './types';

type Verdict = Omit<DoctorCheck, 'id'>;

type Listing = {
  type: ResourceType;
  first?: LiveResource;
  failure?: ReadFailure;
  /** Whether it was Backstage that turned the caller away, and not the cluster. */
  byPortal?: boolean;
};

const TIMEOUT_MS = 15_000;

async function listOne(
  send: KubernetesFetch,
  type: ResourceType,
): Promise<Listing> {
  try {
    const response = await send(`${collectionPath(type)}?limit=1`, {
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
    const body = await response
      .clone()
      .json()
      .catch(() => undefined);
    if (response.ok && Array.isArray(body?.items)) {
      return { type, first: body.items[0] };
    }
    const failure = await failureOfResponse(response);
    return { type, failure, byPortal: body?.kind !== 'Status' };
  } catch (error) {
    return { type, failure: failureOfError(error, true) };
  }
}

function explain(
  { reason, message }: ReadFailure,
  byPortal: boolean | undefined,
  cluster: string,
): Verdict {
  if (byPortal && ['forbidden', 'unauthenticated'].includes(reason)) {
    return {
      outcome: 'not-run',
      message: `The portal does not let you use its Kubernetes proxy: ${message}`,
      fix: 'A user needs the permission kubernetes.proxy, and a restricted token the plugin kubernetes.',
    };
  }
  const fixes: Record<ReadFailure['reason'], string> = {
    'unknown-cluster': `Install Backstage’s Kubernetes backend plugin, and list a cluster named ${cluster} under kubernetes.clusterLocatorMethods.`,
    'not-installed': `Install Backstage’s Kubernetes backend plugin, and check that its cluster ${cluster} is the one that the repository is synced to.`,
    unauthenticated: `Renew the credentials of the cluster ${cluster} under kubernetes.clusterLocatorMethods.`,
    forbidden:
      'Apply examples/rbac/proxy.yaml, with a rule for each served kind.',
    'portal-unreachable': 'Check your connection to the portal.',
    unreachable: `Check the address, CA and credentials of the cluster ${cluster} under kubernetes.clusterLocatorMethods.`,
  };
  return {
    outcome: reason === 'portal-unreachable' ? 'not-run' : 'failed',
    message: `A list through the proxy failed: ${message}`,
    fix: fixes[reason],
  };
}

function judgeReads(listings: Listing[], cluster: string): Verdict {
  // A kind that is not installed has a check of its own, unless none is.
  const present = listings.filter(
    ({ failure }) => failure?.reason !== 'not-installed',
  );
  const refused = (present.length ? present : listings).find(
    ({ failure }) => failure,
  );
  if (refused?.failure) {
    return explain(refused.failure, refused.byPortal, cluster);
  }
  return present.length
    ? {
        outcome: 'passed',
        message: `It lists ${present.map(({ type }) => type.kind).join(', ')}.`,
      }
    : {
        outcome: 'not-run',
        message: 'The target serves no kind.',
        fix: 'Name it under the targets of a profile.',
      };
}

async function judgeRights(
  send: KubernetesFetch,
  namespaces: string[],
): Promise<Verdict> {
  try {
    const excess = await new AccessReview(send).excess(namespaces);
    return excess
      ? {
          outcome: 'failed',
          message: `Whoever may use the proxy can ${excess}.`,
          fix: `${howToRevoke('proxy')} Replace any Secret that it could read.`,
        }
      : {
          outcome: 'passed',
          message: `It can write nothing, and read no Secret or Object, in the ${namespaces.length} namespaces asked about.`,
        };
  } catch (error) {
    return {
      outcome: 'not-run',
      message: `The cluster could not be asked for the proxy’s rights: ${failureOfError(error).message}`,
      fix: 'Mend the proxy’s reads first. A gateway must let POST through to /api/kubernetes/proxy.',
    };
  }
}

/**
 * Checks Backstage's Kubernetes proxy. Only a client can: what stands between
 * it and the portal is part of the answer.
 */
export async function examineProxy(
  { cluster, kinds, namespaces }: DoctorProxy,
  send: KubernetesFetch,
): Promise<DoctorCheck[]> {
  const listings = await Promise.all(kinds.map(type => listOne(send, type)));
  const readable = listings.filter(({ failure }) => !failure);
  const watched = readable.find(({ first }) => first) ?? readable.at(0);
  const [streams, rights] = await Promise.all([
    watched &&
      checkStreaming(
        send,
        collectionPath(watched.type, watched.first?.metadata.namespace),
        watched.first?.metadata.name,
      ),
    judgeRights(send, namespaces),
  ]);
  return [
    { id: 'proxy-reads', ...judgeReads(listings, cluster) },
    streams ?? {
      id: 'proxy-streams',
      outcome: 'not-run',
      message: 'Nothing can be read through the proxy.',
      fix: 'Mend the proxy’s reads first.',
    },
    { id: 'proxy-confined', ...rights },
  ];
}
