import {
  type DoctorResult,
  failed,
  passed,
  warning,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import type { TargetConfig } from '../config/readTargets';

export function checkTargetAccess(
  { id, access }: TargetConfig,
  missingNamespaces: string[],
): DoctorResult {
  if (access.length === 0) {
    return failed(
      `Nobody may make requests in the target ${id}.`,
      'List groups and their namespaces under its access, and the platform team under its readers.',
    );
  }
  const groups = new Set(access.map(({ owner }) => owner)).size;
  return missingNamespaces.length
    ? warning(
        `Its access names namespaces that the cluster lacks: ${missingNamespaces.join(', ')}.`,
        'Create them, as in examples/teams, or correct their names.',
      )
    : passed(
        `${groups} ${groups === 1 ? 'group' : 'groups'} may make requests.`,
      );
}
