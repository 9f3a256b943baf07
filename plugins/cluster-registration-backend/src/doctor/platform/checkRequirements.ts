import {
  type LiveResource,
  collectionPath,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import type { Account } from '../../kubernetes/Account';
import { type Verdict, failed, passed, unreadable, worstOf } from '../verdicts';
import { type Needed, OPERATOR, type Requirement } from './requirements';

function nameOf({ type, name, namespace }: Needed): string {
  return name
    ? `${type.kind} ${namespace ? `${namespace}/` : ''}${name}`
    : `kind ${type.kind}`;
}

async function flawOf(
  needed: Needed,
  { outcome, effect, fix }: Requirement,
  account: Account,
): Promise<Verdict | undefined> {
  const { type, name, namespace } = needed;
  const what = `The ${nameOf(needed)}`;
  const missing = {
    outcome,
    message: `${what} is missing, so ${effect}.`,
    fix,
  };
  if (!name) {
    return (await account.isServed(type)) ? undefined : missing;
  }
  const { status, body } = await account.ask<LiveResource>(
    `${collectionPath(type, namespace)}/${encodeURIComponent(name)}`,
  );
  if (!body) {
    return status === 404 ? missing : unreadable(what, status);
  }
  return needed === OPERATOR && !body.status?.availableReplicas
    ? failed(
        `${what} has no available replica, so no cluster gets registered.`,
        'Scale the operator up, or see why its pod does not start.',
      )
    : undefined;
}

export async function checkRequirements(
  requirements: Requirement[],
  backend: Account,
  operator: Account,
): Promise<Verdict> {
  const flaws = await Promise.all(
    requirements.flatMap(each =>
      each.needs.map(needed =>
        flawOf(needed, each, each.inOperatorCluster ? operator : backend),
      ),
    ),
  );
  const found = requirements.flatMap(({ needs }) => needs.map(nameOf));
  return worstOf(flaws) ?? passed(`Found: ${found.join(', ')}.`);
}
