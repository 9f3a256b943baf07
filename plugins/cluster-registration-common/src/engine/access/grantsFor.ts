import type { ProfileData } from '../profile/Profile';
import type { Grant, TargetView } from './TargetView';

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
