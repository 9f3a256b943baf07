import {
  type DoctorCheck,
  type DoctorResponse,
  isWatchable,
  warning,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { difference, differenceWith, intersection, union } from 'lodash';
import type { Caller } from '../auth/Caller';
import { type TargetConfig, argoCdAccessOf } from '../config/readTargets';
import { Account } from '../kubernetes/Account';
import { type Target, serves } from '../registry/Target';
import { checkArgoCd } from './checkArgoCd';
import { checkBackendConfined, checkBackendReads } from './checkBackend';
import { checkBackendExplains } from './checkBackendExplains';
import { checkBranchRules } from './checkBranchRules';
import { checkCatalogues } from './checkCatalogues';
import { checkDryRunConfined, checkDryRunWorks } from './checkDryRun';
import { checkEntityValues } from './checkEntityValues';
import { checkFiles } from './checkFiles';
import { checkRepository } from './checkRepository';
import { checkTargetAccess } from './checkTargetAccess';
import { checkViewers } from './checkViewers';
import { chooseWatch } from './chooseWatch';
import type { DoctorServices, Examination } from './Examination';
import { examinePlatform } from './examinePlatform';
import { attempt } from './results';

// Where credentials are usually kept.
const WELL_KNOWN = [
  'argocd',
  'backstage',
  'clusterbook-system',
  'crossplane-system',
  'default',
  'kube-system',
];
const MAX_OTHER_NAMESPACES = 50;

function reach(key: string): string {
  return `Check the cluster, and the kubeconfig under the target’s ${key}.`;
}

/** Nothing if they cannot be listed, which the check of the backend's reads reports. */
async function listNamespaces(backend: Account): Promise<string[] | undefined> {
  const list = await backend
    .read<{ items: { metadata: { name: string } }[] }>('/api/v1/namespaces')
    .catch(() => undefined);
  return list?.items.map(({ metadata }) => metadata.name);
}

function namespacesThatMatter(
  { access, argoCd }: TargetConfig,
  existing: string[],
): string[] {
  const named = union(
    access.flatMap(({ namespaces, secrets }) => [
      ...namespaces,
      ...secrets
        .map(pattern => pattern.split('/')[0])
        .filter(namespace => !namespace.includes('*')),
    ]),
    argoCd.namespaces,
    WELL_KNOWN,
  );
  return [
    ...named,
    ...difference(existing, named).slice(0, MAX_OTHER_NAMESPACES),
  ];
}

function checkDryRuns(
  exam: Examination,
): (DoctorCheck | Promise<DoctorCheck>)[] {
  const access = exam.target.config.kubernetes.dryRun;
  if (!access) {
    const result = warning(
      'No identity is set for dry runs, so what an admission policy refuses shows only after the merge.',
      'Apply examples/rbac/dry-run.yaml, and set kubernetes.dryRun on the target.',
    );
    return [{ id: 'dry-run-works', ...result }];
  }
  const dryRun = new Account(access);
  const fix = reach('kubernetes.dryRun');
  return [
    attempt({ id: 'dry-run-works' }, fix, () => checkDryRunWorks(dryRun, exam)),
    attempt({ id: 'dry-run-confined' }, fix, () =>
      checkDryRunConfined(dryRun, exam),
    ),
  ];
}

/** All but the proxy, which the client checks on its own way there. */
export async function examineTarget(
  target: Target,
  services: DoctorServices,
  caller: Caller,
): Promise<DoctorResponse['targets'][number]> {
  const { config, repository } = target;
  const { id, title, kubernetes, operatorCluster } = config;
  const profiles = services.registry.profiles
    .filter(each => serves(config, each))
    .map(each => each.byTarget?.[id] ?? each);
  const kinds = profiles.map(({ type }) => type);
  const git = checkRepository(repository.host, config.branch);

  const backend = new Account(kubernetes);
  const operator = operatorCluster ? new Account(operatorCluster) : backend;
  const existing = await listNamespaces(backend);
  const granted = union(...config.access.map(rule => rule.namespaces));
  const teams = intersection(granted, existing ?? granted);
  const namespaces = namespacesThatMatter(config, existing ?? []);
  const fix = reach('kubernetes');

  // A kind that is not installed has a check that says so, and needs no others.
  const present = await Promise.all(
    kinds.map(type => backend.isServed(type).catch(() => true)),
  );
  const installed = profiles.filter((_, index) => present[index]);
  const watched = teams.length ? installed.filter(isWatchable) : [];
  const exam: Examination = {
    ...services,
    target,
    caller,
    profiles,
    installed,
    watched,
    backend,
    operator,
    teams,
    namespaces,
  };

  // By their key in the configuration. Argo CD is read through the last.
  const others = Object.entries({
    operatorCluster,
    argoCd: config.argoCdCluster,
  }).flatMap(([key, access]) => (access ? [[key, access] as const] : []));
  const checks = await Promise.all([
    {
      id: 'access' as const,
      ...checkTargetAccess(config, difference(granted, teams)),
    },
    git,
    attempt(
      { id: 'git-rules' },
      'Mend the Git token’s rights first, then run the doctor again.',
      () =>
        checkBranchRules(
          repository.host,
          config,
          profiles.map(each => each.nameScopes[0] ?? each.id),
        ),
    ),
    checkFiles(exam),
    checkEntityValues(exam),
    ...examinePlatform(exam, fix),
    attempt({ id: 'backend-reads' }, fix, () => checkBackendReads(exam)),
    attempt({ id: 'backend-explains' }, fix, () => checkBackendExplains(exam)),
    profiles.some(({ argoCd }) => argoCd)
      ? attempt(
          { id: 'argocd-reads' },
          reach(others.at(-1)?.[0] ?? 'kubernetes'),
          () => checkArgoCd(new Account(argoCdAccessOf(config)), exam),
        )
      : [],
    checkCatalogues(exam),
    attempt({ id: 'backend-confined' }, fix, () =>
      checkBackendConfined(backend, exam, granted),
    ),
    ...others.map(([subject, access]) =>
      attempt({ id: 'backend-confined', subject }, reach(subject), () =>
        checkBackendConfined(new Account(access), exam),
      ),
    ),
    ...checkDryRuns(exam),
    watched.length
      ? attempt({ id: 'viewers' }, fix, () => checkViewers(exam))
      : [],
  ]);
  return {
    id,
    title,
    checks: checks.flat(),
    proxy: {
      cluster: kubernetes.cluster,
      kinds,
      otherKinds: differenceWith(
        services.viewersOf(target).guarded,
        kinds,
        (a, b) => a.group === b.group && a.plural === b.plural,
      ),
      namespaces,
      teams,
      watch: chooseWatch(exam),
    },
  };
}
