import type { ProfileData } from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import type { ClusterRegistrationApi } from '../api/ClusterRegistrationApi';

/** For the titles in a validator's messages, which can do without. */
export async function profileOf(
  api: ClusterRegistrationApi,
  ref: { profile: string; target: string } | undefined,
): Promise<ProfileData | undefined> {
  const form = ref && (await api.getForm(ref.profile).catch(() => undefined));
  return (
    form?.targets.find(({ id }) => id === ref?.target)?.profile ?? form?.profile
  );
}
