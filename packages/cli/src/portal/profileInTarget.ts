import type { ProfileData } from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import type { Portal } from './Portal';

/** A profile as one target serves it, with that target's schema and components. */
export async function profileInTarget(
  portal: Portal,
  profile: string,
  target: string | undefined,
): Promise<ProfileData> {
  const form = await portal.backend.getForm(profile, body => body.profile);
  return form.targets.find(({ id }) => id === target)?.profile ?? form.profile;
}
