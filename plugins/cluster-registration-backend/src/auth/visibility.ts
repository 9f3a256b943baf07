import {
  type Grant,
  type LiveResource,
  type Manifest,
  ownerIn,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import type { TargetConfig } from '../config/readTargets';
import { oversees } from './access';

/** What a form may be sent of a profile's related resources: none from a namespace that is only other teams'. */
export function visibleRelated(
  related: LiveResource[] | undefined,
  { access }: TargetConfig,
  grants: Grant[],
): LiveResource[] | undefined {
  const [taken, own] = [access, grants].map(
    rules =>
      new Set<string | undefined>(rules.flatMap(rule => rule.namespaces)),
  );
  return related?.filter(
    ({ metadata: { namespace } }) =>
      own.has(namespace) || !taken.has(namespace),
  );
}

/** No namespace keeps a cluster-scoped resource to its team, so its owner has to. */
export function isAnotherTeams(
  other: LiveResource,
  manifest: Manifest,
  target: TargetConfig,
): boolean {
  const [theirs, ours = ''] = [ownerIn(other), ownerIn(manifest)];
  return (
    !other.metadata.namespace &&
    Boolean(theirs) &&
    theirs !== ours &&
    !oversees({ name: ours, groups: [ours] }, target)
  );
}
