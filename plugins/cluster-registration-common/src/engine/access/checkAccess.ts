import type { Finding } from '../findings/Finding';
import { errorAt } from '../findings/findings';
import { OWNER_PATH } from '../manifest/owner';
import type { ProfileData } from '../profile/Profile';
import { grantsFor } from './grantsFor';
import type { TargetView } from './TargetView';

/** Refuses an owner that may use the target, but not with this profile. */
export function checkAccess(
  owner: string,
  profile: ProfileData,
  target: TargetView,
): Finding[] {
  const grants = target.grants.filter(grant => grant.owner === owner);
  if (!grants.length || grantsFor(profile, { ...target, grants }).length) {
    return [];
  }
  const { kind } = profile.type;
  const message =
    profile.targets?.includes(target.id) === false
      ? `The target ${target.id} does not offer the kind ${kind}.`
      : `${owner} may not ask for the kind ${kind}.`;
  return [
    errorAt(OWNER_PATH, 'not-allowed', message, 'Ask the platform team.'),
  ];
}
