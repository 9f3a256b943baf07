import { formatResourceRef } from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import type { FleetIndex } from '../fleet/FleetIndex';

/**
 * Tells, once for each, of the target of a resource that is in the cluster while
 * Git only proposes it. Without a webhook, that is the first sign of its merge.
 */
export function onLikelyMerge(
  fleet: Pick<FleetIndex, 'subscribe' | 'get'>,
  listener: (target: string) => void,
): void {
  const reported = new Set<string>();
  fleet.subscribe(refs => {
    for (const ref of refs) {
      const key = formatResourceRef(ref);
      const entry = fleet.get(ref);
      if (!entry?.live || entry.merged || entry.proposals.length === 0) {
        reported.delete(key);
      } else if (!reported.has(key)) {
        reported.add(key);
        listener(ref.target);
      }
    }
  });
}
