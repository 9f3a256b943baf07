import {
  type DoctorResult,
  type LiveResource,
  collectionPath,
  passed,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import type { Needed, Requirement } from '../kinds/Requirement';
import type { Account } from '../kubernetes/Account';
import type { Examination } from './Examination';
import { unreadable, worstOf } from './results';

function nameOf({ type, name, namespace }: Needed): string {
  return name
    ? `${type.kind} ${namespace ? `${namespace}/` : ''}${name}`
    : `kind ${type.kind}`;
}

/** Nothing if it is there, and sound. */
export async function checkNeeded(
  needed: Needed,
  { outcome, effect, fix }: Omit<Requirement, 'needs'>,
  account: Account,
): Promise<DoctorResult | undefined> {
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
  return needed.check?.(body);
}

export async function checkRequirements(
  requirements: Requirement[],
  { backend, operator }: Examination,
): Promise<DoctorResult> {
  const problems = await Promise.all(
    requirements.flatMap(each =>
      each.needs.map(needed =>
        checkNeeded(needed, each, each.inOperatorCluster ? operator : backend),
      ),
    ),
  );
  const found = requirements.flatMap(({ needs }) => needs.map(nameOf));
  return worstOf(problems) ?? passed(`Found: ${found.join(', ')}.`);
}
