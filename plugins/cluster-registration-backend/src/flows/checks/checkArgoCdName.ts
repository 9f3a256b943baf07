import {
  type Draft,
  type Profile,
  describeUnread,
  errorAt,
  isOutage,
  quote,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import type { Target } from '../../registry/Target';
import { type CheckResult, couldNotRun, ran } from './CheckResult';

const TITLE = 'Argo CD has no Application for a cluster of the name';

/** Argo CD may have a cluster that no resource stands for. The portal reads no Secret, so only its Applications tell. */
export function checkArgoCdName(
  { ref }: Draft,
  { argoCdCluster }: Profile,
  { argoCd }: Target,
): CheckResult[] {
  const { unread } = argoCd;
  if (!argoCdCluster) {
    return [];
  }
  if (unread) {
    return isOutage(unread)
      ? [couldNotRun(TITLE, 'argoCd', describeUnread(unread))]
      : [{ title: TITLE, source: 'argoCd', outcome: 'not-configured' }];
  }
  const taken = errorAt(
    'metadata.name',
    'name-taken',
    `The name ${quote(ref.name)} is already taken: Argo CD has Applications for a cluster of that name.`,
    'Choose another name. If that cluster is yours, ask the platform team to import it.',
  );
  return [ran(TITLE, argoCd.treesOf(ref.name).length > 0 ? [taken] : [])];
}
