import type { Summary } from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import type { TargetProfile } from '../../registry/Registry';

/**
 * Once it is merged, only the cluster can say how far it has come.
 * Not part of `summaryOf`, whose results are kept until the entry changes.
 */
export function markIfUnread(
  summary: Summary,
  { target, profile }: TargetProfile,
): Summary {
  const { state } = target.cluster.served(profile.id);
  return summary.phase === 'Merged' && state === 'unread'
    ? {
        ...summary,
        label: 'Unknown',
        unread: true,
        explanation:
          'It is in Git. How far it has come is not known until the management cluster is read.',
      }
    : summary;
}
