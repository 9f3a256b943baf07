import type { ProfileData } from '../profile/Profile';

/** The service account, one in each team's namespace, as which cards watch. */
export const VIEWER_ACCOUNT = 'cluster-registration-viewer';

/** On a ClusterRole: the viewers get its rules, each in its own namespace. */
export const VIEWER_LABEL = 'cluster-registration/aggregate-to-viewer';

/** Backstage's Kubernetes proxy sends this on in place of its own credentials. */
export function viewerHeaders(token: string): Record<string, string> {
  return { 'Backstage-Kubernetes-Authorization': `Bearer ${token}` };
}

/** Whether a viewer may read the kind. RBAC can divide only by namespace, and can hide no field. */
export function isWatchable({
  type,
  fields = {},
}: Pick<ProfileData, 'type' | 'fields'>): boolean {
  return (
    type.namespaced &&
    Object.values(fields).every(({ secret }) => secret === undefined)
  );
}
