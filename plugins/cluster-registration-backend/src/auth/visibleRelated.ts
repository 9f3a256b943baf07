import type {
  Grant,
  LiveResource,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import type { TargetConfig } from '../config/readTargets';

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
