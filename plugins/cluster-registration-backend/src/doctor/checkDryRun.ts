import {
  type ResourceType,
  apiVersionOf,
  collectionPath,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { randomUUID } from 'node:crypto';
import { type Account, rightsOn } from './Account';
import { type Verdict, failed, notRun, passed } from './verdicts';

export type DryRunScope = {
  dryRun: Account;
  backend: Account;
  kinds: ResourceType[];
  /** With those of other targets, which may share the account. */
  allKinds: ResourceType[];
  /** The teams' namespaces that exist. */
  teams: string[];
  namespaces: string[];
};

type Policy = {
  spec: { matchConstraints: { resourceRules: { operations: string[] }[] } };
};

const VERBS = ['create', 'patch'];
const POLICY = 'cluster-registration-dry-run-only';
const RESTORE = `Apply examples/rbac/dry-run.yaml. The user name in its policy, ${POLICY}, must be the dry-run account’s. Until then, remove kubernetes.dryRun and the account’s role binding.`;

export async function checkDryRunWorks({
  dryRun,
  kinds,
  teams,
}: DryRunScope): Promise<Verdict> {
  const lacking = await dryRun.review.lacks(
    kinds.flatMap(type =>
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
 * Sends the same creation as a dry run, and then in earnest. That cannot be
 * stored: storage, which comes after admission, refuses any new object that
 * has a resourceVersion.
 */
async function tryCreating(
  dryRun: Account,
  type: ResourceType,
  namespace: string,
): Promise<{ result: 'refused' | 'admitted' | 'unknown'; message: string }> {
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
  const rehearsal = await dryRun.ask(`${path}?dryRun=All`, manifest);
  if (!rehearsal.body) {
    return { result: 'unknown', message: rehearsal.message };
  }
  const { status, body, message } = await dryRun.ask(path, manifest);
  if (body || message.includes('resourceVersion should not be set')) {
    return { result: 'admitted', message };
  }
  // A policy's refusal is a 422 unless it gives another reason.
  const refused = [400, 403, 422].includes(status);
  return { result: refused ? 'refused' : 'unknown', message };
}

/** No update is sure to fail after admission, so the policy is read instead. */
async function coversUpdates(backend: Account): Promise<boolean | undefined> {
  const { body } = await backend.ask<Policy>(
    `/apis/admissionregistration.k8s.io/v1/validatingadmissionpolicies/${POLICY}`,
  );
  return body?.spec.matchConstraints.resourceRules.some(({ operations }) =>
    operations.some(each => ['UPDATE', '*'].includes(each)),
  );
}

export async function checkDryRunConfined(
  scope: DryRunScope,
): Promise<Verdict> {
  const { dryRun, backend, kinds, allKinds, teams, namespaces } = scope;
  const tries = await Promise.all(
    kinds.map(async type => ({
      kind: type.kind,
      ...(await tryCreating(dryRun, type, teams[0] ?? 'default')),
    })),
  );
  const kindsThat = (wanted: string): string =>
    tries
      .filter(({ result }) => result === wanted)
      .map(({ kind }) => kind)
      .join(', ');
  if (kindsThat('admitted')) {
    return failed(
      `Admission let a real write of ${kindsThat('admitted')} through, so this account can change the cluster. The write was made to fail afterwards.`,
      RESTORE,
    );
  }

  const excess = await dryRun.review.excess(
    namespaces,
    ({ verb, group, resource }) =>
      VERBS.includes(verb) &&
      allKinds.some(type => type.group === group && type.plural === resource),
  );
  if (excess) {
    return failed(
      `It can ${excess}.`,
      'Give dry runs an account of their own, bound only to the role in examples/rbac/dry-run.yaml.',
    );
  }

  if (!kindsThat('refused')) {
    return notRun(
      `No served kind could be tried. ${tries[0]?.message ?? ''}`.trim(),
      'The doctor needs a kind whose dry run passes with an empty spec, as ClusterRegistration’s does. Mend the other checks first.',
    );
  }
  const refusal = `A real creation of ${kindsThat('refused')} is refused, while its dry run passes`;
  const covered = await coversUpdates(backend);
  if (covered === undefined) {
    return notRun(
      `${refusal}. Updates could not be checked, as the policy ${POLICY} cannot be read.`,
      'Apply this release’s examples/rbac/backend.yaml and dry-run.yaml, and keep the policy’s name.',
    );
  }
  return covered
    ? passed(`${refusal}, and the policy covers updates.`)
    : failed(`The policy ${POLICY} does not cover updates.`, RESTORE);
}
