import type SemVer from 'semver/classes/semver';
import parse from 'semver/functions/parse';
import type { Finding } from '../../engine/findings/Finding';
import { errorAt, quote } from '../../engine/findings/findings';
import { conditionOf } from '../../engine/status/healthOf';
import type { CapiCluster, ClusterClass } from './types';

const refuse = (message: string, hint?: string): Finding[] => [
  errorAt('spec.topology.version', 'invalid-version', message, hint),
];

/** Cluster API adds a missing `v`. */
const spelt = (version: string): string => version.replace(/^v?/, 'v');

function busyWith({ status }: CapiCluster): string | undefined {
  if (!status) {
    return undefined;
  }
  const reason = conditionOf({ status }, 'TopologyReconciled')?.reason ?? '';
  const planned =
    status.controlPlane?.upgradePlan?.length ||
    status.workers?.upgradePlan?.length;
  if (planned || /Upgrad/.test(reason)) {
    return 'upgraded';
  }
  return status.initialization?.controlPlaneInitialized
    ? undefined
    : 'provisioned';
}

function checkStep(
  from: SemVer,
  to: SemVer,
  previous: CapiCluster,
  clusterClass: ClusterClass | undefined,
): Finding[] {
  // Like Cluster API, this ignores what follows the patch number.
  if (to.compareMain(from) < 0) {
    return refuse(
      `The version cannot fall from ${from.raw} to ${to.raw}.`,
      'Kubernetes has no downgrade.',
    );
  }
  const { kubernetesVersions, upgrade } = clusterClass?.spec ?? {};
  const plansUpgrades =
    kubernetesVersions?.length ||
    upgrade?.external?.generateUpgradePlanExtension;
  if (
    clusterClass &&
    !plansUpgrades &&
    (to.major > from.major || to.minor > from.minor + 1)
  ) {
    return refuse(
      `With this class, the version rises by one minor at most.`,
      `Go to v${from.major}.${from.minor + 1} first.`,
    );
  }
  const busy = busyWith(previous);
  return busy
    ? refuse(
        `The version cannot change while the cluster is being ${busy}.`,
        'Wait until that is over.',
      )
    : [];
}

/** @param clusterClass - without it, only what holds for every class is checked */
export function checkVersion(
  version: string,
  previous: CapiCluster | undefined,
  clusterClass: ClusterClass | undefined,
): Finding[] {
  const to = version === version.trim() && parse(spelt(version));
  if (!to) {
    return refuse(
      `${quote(version)} is not a whole version.`,
      'Give all three numbers, such as v1.33.2.',
    );
  }
  const before = previous?.spec?.topology?.version;
  const from = before && spelt(before) !== to.raw && parse(spelt(before));
  const listed = clusterClass?.spec?.kubernetesVersions ?? [];
  const step =
    from && previous ? checkStep(from, to, previous, clusterClass) : [];
  return step.length === 0 && listed.length > 0 && !listed.includes(to.raw)
    ? refuse(
        `The class does not offer ${to.raw}.`,
        `Choose one of ${listed.join(', ')}.`,
      )
    : step;
}
