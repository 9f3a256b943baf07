import type { Grant, TargetView } from '../../flows/create/types';
import type { ProfileData } from '../Profile';

/** Those of a target's grants under which a profile may be used. */
export function grantsFor(
  { targets, groups, type }: ProfileData,
  target: Pick<TargetView, 'id' | 'grants'>,
): Grant[] {
  if (targets && !targets.includes(target.id)) {
    return [];
  }
  // No namespace confines a cluster-scoped resource to its team.
  return target.grants.filter(({ owner, privileged }) =>
    groups ? groups.includes(owner) : type.namespaced || privileged,
  );
}
