import { isEmpty } from 'lodash';
import type { Account } from '../kubernetes/Account';

export const POLICY = 'cluster-registration-dry-run-only';

type Match = {
  resourceRules?: { operations: string[] }[];
  excludeResourceRules?: object[];
  namespaceSelector?: object;
  objectSelector?: object;
};

const API = '/apis/admissionregistration.k8s.io/v1';
const NARROWING = [
  'excludeResourceRules',
  'namespaceSelector',
  'objectSelector',
] as const;

/**
 * The gaps in the dry-run policy that no probe can find: updates, which are
 * not safe to try, and exemptions, which may be for any namespace or label.
 * Nothing if the policy or its binding cannot be read.
 */
export async function findPolicyGaps(
  backend: Account,
): Promise<string[] | undefined> {
  const [{ body: policy }, { body: binding }] = await Promise.all([
    backend.ask<{ spec: { matchConstraints: Match } }>(
      `${API}/validatingadmissionpolicies/${POLICY}`,
    ),
    backend.ask<{ spec: { matchResources?: Match } }>(
      `${API}/validatingadmissionpolicybindings/${POLICY}`,
    ),
  ]);
  if (!policy || !binding) {
    return undefined;
  }
  const { matchConstraints } = policy.spec;
  const { matchResources = {} } = binding.spec;
  const coversUpdates = matchConstraints.resourceRules?.some(({ operations }) =>
    operations.some(each => ['UPDATE', '*'].includes(each)),
  );
  return [
    ...(coversUpdates ? [] : ['does not cover updates']),
    ...NARROWING.filter(key => !isEmpty(matchConstraints[key])).map(
      key => `is narrowed by its ${key}`,
    ),
    ...[...NARROWING, 'resourceRules' as const]
      .filter(key => !isEmpty(matchResources[key]))
      .map(key => `is narrowed by its binding’s ${key}`),
  ];
}
