import chunk from 'lodash/chunk';
import { failureOfResponse } from '../watch/ReadFailure';
import {
  type GroupResource,
  type Right,
  SAMPLES,
  describeRights,
  isDangerous,
  readsAnyOf,
} from './rights';
import type { KubernetesFetch } from './types';

type Rules = {
  incomplete?: boolean;
  resourceRules?: {
    verbs: string[];
    apiGroups?: string[];
    resources?: string[];
    resourceNames?: string[];
  }[];
};

const TIMEOUT_MS = 10_000;
// A browser has six connections to the portal.
const AT_ONCE = 3;
const RIGHTS_AT_ONCE = 20;

/**
 * Asks the API server what an identity may do, and tries none of it. Throws
 * when it gets no answer.
 */
export class AccessReview {
  constructor(private readonly send: KubernetesFetch) {}

  /** Those of the rights that it lacks, in words. */
  async lacks(rights: Right[]): Promise<string | undefined> {
    const allowed: boolean[] = [];
    for (const some of chunk(rights, RIGHTS_AT_ONCE)) {
      allowed.push(...(await Promise.all(some.map(each => this.allows(each)))));
    }
    return describeRights(
      rights.filter((_, index) => !allowed[index]),
      [],
    );
  }

  /** Its writes, its ways to a Secret and its reads of the guarded kinds, in words. */
  async excess(
    namespaces: string[],
    isMeant: (right: Right) => boolean = () => false,
    guarded: GroupResource[] = [],
  ): Promise<string | undefined> {
    const rights: Right[] = [];
    for (const some of chunk(namespaces, AT_ONCE)) {
      const found = await Promise.all(
        some.map(each => this.rightsIn(each, guarded)),
      );
      rights.push(...found.flat());
    }
    return describeRights(
      rights.filter(
        right =>
          (isDangerous(right) || readsAnyOf(right, guarded)) && !isMeant(right),
      ),
      namespaces,
    );
  }

  /** @param kinds - those to ask about one by one, if the rules cannot be listed. The first stands for all in a write. */
  async rightsIn(namespace: string, kinds: GroupResource[]): Promise<Right[]> {
    const { resourceRules, incomplete } = await this.review<Rules>('Rules', {
      namespace,
    });
    const rights: Right[] = (resourceRules ?? []).flatMap(
      ({ verbs, apiGroups = [], resources = [], resourceNames }) =>
        apiGroups.flatMap(group =>
          resources.flatMap(resource =>
            verbs.flatMap(verb =>
              (resourceNames?.length ? resourceNames : [undefined]).map(
                name => ({ verb, group, resource, namespace, name }),
              ),
            ),
          ),
        ),
    );
    const on = (verb: string, { group, plural }: GroupResource): Right => ({
      verb,
      group,
      resource: plural,
    });
    const samples = [
      ...SAMPLES,
      ...kinds.slice(0, 1).map(kind => on('patch', kind)),
      ...kinds.map(kind => on('list', kind)),
    ];
    for (const sample of incomplete ? samples : []) {
      const right = { ...sample, namespace };
      if (await this.allows(right)) {
        rights.push(right);
      }
    }
    return rights;
  }

  private async allows(resourceAttributes: Right): Promise<boolean> {
    const { allowed } = await this.review<{ allowed: boolean }>('Access', {
      resourceAttributes,
    });
    return allowed;
  }

  private async review<Status>(
    of: 'Access' | 'Rules',
    spec: object,
  ): Promise<Status> {
    const apiVersion = 'authorization.k8s.io/v1';
    const kind = `SelfSubject${of}Review`;
    const response = await this.send(
      `/apis/${apiVersion}/${kind.toLowerCase()}s`,
      {
        method: 'POST',
        headers: { 'content-type': 'application/json' },
        body: JSON.stringify({ apiVersion, kind, spec }),
        signal: AbortSignal.timeout(TIMEOUT_MS),
      },
    );
    if (!response.ok) {
      throw new Error((await failureOfResponse(response)).message);
    }
    const answer = await response.json().catch(() => undefined);
    if (answer?.kind !== kind || !answer.status) {
      throw new Error('The answer was not an access review.');
    }
    return answer.status;
  }
}
