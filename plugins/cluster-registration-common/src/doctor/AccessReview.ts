import chunk from 'lodash/chunk';
import { failureOfResponse } from '../watch/ReadFailure';
import { type Right, SAMPLES, describeRights, isDangerous } from './rights';
import type { KubernetesFetch } from './types';

type Rules = {
  incomplete?: boolean;
  resourceRules?: {
    verbs: string[];
    apiGroups?: string[];
    resources?: string[];
  }[];
};

const TIMEOUT_MS = 10_000;
// A browser has six connections to the portal.
const AT_ONCE = 3;

/**
 * Asks the API server what an identity may do, and tries none of it. Throws
 * when it gets no answer.
 */
export class AccessReview {
  constructor(private readonly send: KubernetesFetch) {}

  /** Those of the rights that it lacks, in words. */
  async lacks(rights: Right[]): Promise<string | undefined> {
    const allowed = await Promise.all(rights.map(each => this.allows(each)));
    return describeRights(
      rights.filter((_, index) => !allowed[index]),
      [],
    );
  }

  /** Its writes, and its ways to a Secret, in words. */
  async excess(
    namespaces: string[],
    isMeant: (right: Right) => boolean = () => false,
  ): Promise<string | undefined> {
    const rights: Right[] = [];
    for (const some of chunk(namespaces, AT_ONCE)) {
      const found = await Promise.all(some.map(each => this.rightsIn(each)));
      rights.push(...found.flat());
    }
    return describeRights(
      rights.filter(right => isDangerous(right) && !isMeant(right)),
      namespaces,
    );
  }

  private async rightsIn(namespace: string): Promise<Right[]> {
    const { resourceRules, incomplete } = await this.review<Rules>('Rules', {
      namespace,
    });
    const rights = (resourceRules ?? []).flatMap(
      ({ verbs, apiGroups = [], resources = [] }) =>
        apiGroups.flatMap(group =>
          resources.flatMap(resource =>
            verbs.map(verb => ({ verb, group, resource, namespace })),
          ),
        ),
    );
    for (const sample of incomplete ? SAMPLES : []) {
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
