import type { Profile } from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import type { ClusterIndex } from '../../registry/cluster/ClusterIndex';
import type { CheckResult } from './CheckResult';

/** A file of a kind that the cluster lacks could never be applied. */
export function checkInstalled(
  { id, type }: Profile,
  cluster: ClusterIndex,
): CheckResult[] {
  if (!cluster.served(id).notInstalled) {
    return [];
  }
  const finding = {
    severity: 'error' as const,
    code: 'not-installed',
    path: '',
    message: `This target's cluster does not serve ${type.kind} in ${type.group}/${type.version}.`,
    hint: 'Choose another target, or ask the platform team to install it.',
  };
  return [
    { title: 'its kind is installed', outcome: 'ran', findings: [finding] },
  ];
}
