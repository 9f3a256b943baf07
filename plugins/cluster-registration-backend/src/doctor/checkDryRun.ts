import {
  type DoctorResult,
  type ResourceType,
  apiVersionOf,
  collectionPath,
  failed,
  howToRevoke,
  notRun,
  passed,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { filter, uniq } from 'lodash';
import { randomUUID } from 'node:crypto';
import { type Account, rightsOn } from '../kubernetes/Account';
import type { Examination } from './Examination';
import { POLICY, findPolicyGaps } from './findPolicyGaps';

type Admission = 'refused' | 'admitted' | 'unknown';

const VERBS = ['create', 'patch'];
const RESTORE = `Run kubectl apply and then kubectl replace, each with -f examples/rbac/dry-run.yaml, as apply alone keeps what was added by hand. The user name in its policy, ${POLICY}, must be the dry-run account’s. Until then, remove kubernetes.dryRun and the account’s role binding.`;

export async function checkDryRunWorks(
  dryRun: Account,
  { profiles, teams }: Examination,
): Promise<DoctorResult> {
  const lacking = await dryRun.review.lacks(
    profiles.flatMap(({ type }) =>
      rightsOn(type, VERBS, type.namespaced ? teams[0] : undefined),
    ),
  );
  return lacking
    ? failed(
        `It may not ${lacking}.`,
        'Apply examples/rbac/dry-run.yaml, with a rule for each served kind.',
      )
    : passed('It may dry-run every served kind.');
}

/**
 * Sends the same creation as a dry run, and then for real. That cannot be
 * stored: storage, which comes after admission, refuses any new object that
 * has a resourceVersion.
 */
async function tryCreating(
  dryRun: Account,
  type: ResourceType,
  namespace: string,
): Promise<{ result: Admission; message: string }> {
  const path = collectionPath(type, type.namespaced ? namespace : undefined);
  const manifest = {
    apiVersion: apiVersionOf(type),
    kind: type.kind,
    metadata: {
      name: `doctor-${randomUUID().slice(0, 8)}`,
      resourceVersion: '1',
    },
    spec: {},
  };
  const dryAnswer = await dryRun.ask(`${path}?dryRun=All`, manifest);
  if (!dryAnswer.body) {
    return { result: 'unknown', message: dryAnswer.message };
  }
  const { status, body, message } = await dryRun.ask(path, manifest);
  if (body || message.includes('resourceVersion should not be set')) {
    return { result: 'admitted', message };
  }
  // A policy's refusal is a 422 unless it gives another reason.
  const refused = [400, 403, 422].includes(status);
  return { result: refused ? 'refused' : 'unknown', message };
}

export async function checkDryRunConfined(
  dryRun: Account,
  { registry, backend, profiles, teams, namespaces }: Examination,
): Promise<DoctorResult> {
  const [first = 'default', ...others] = teams;
  const tries = await Promise.all(
    profiles.flatMap(({ type }, index) =>
      // One kind is enough to show that a team's namespace is exempt.
      [first, ...(index === 0 ? others : [])].map(async namespace => ({
        kind: type.kind,
        namespace,
        ...(await tryCreating(dryRun, type, namespace)),
      })),
    ),
  );
  const listOf = (key: 'kind' | 'namespace', result: Admission): string =>
    uniq(filter(tries, { result }).map(each => each[key])).join(', ');
  if (listOf('kind', 'admitted')) {
    return failed(
      `Admission let a real write of ${listOf('kind', 'admitted')} through in ${listOf('namespace', 'admitted')}, so this account can change the cluster. The write was made to fail afterwards.`,
      RESTORE,
    );
  }

  const excess = await dryRun.review.excess(
    namespaces,
    ({ verb, group, resource }) =>
      VERBS.includes(verb) &&
      // Other targets may share the account.
      registry.profiles.some(
        ({ type }) => type.group === group && type.plural === resource,
      ),
  );
  if (excess) {
    return failed(`It can ${excess}.`, howToRevoke('dry-run'));
  }

  if (!listOf('kind', 'refused')) {
    return notRun(
      `No served kind could be tried. ${tries[0]?.message ?? ''}`.trim(),
      'The doctor needs a kind whose dry run passes with an empty spec, as ClusterRegistration’s does. Mend the other checks first.',
    );
  }
  const refusal = `A real creation of ${listOf('kind', 'refused')} is refused, while its dry run passes`;
  const gaps = await findPolicyGaps(backend);
  if (!gaps) {
    return notRun(
      `${refusal}. Updates could not be checked, as the policy ${POLICY} or its binding cannot be read.`,
      'Apply this release’s examples/rbac/backend.yaml and dry-run.yaml, and keep the names of the policy and its binding.',
    );
  }
  return gaps.length
    ? failed(`The policy ${POLICY} ${gaps.join(', and ')}.`, RESTORE)
    : passed(`${refusal}, and the policy covers updates in every namespace.`);
}
