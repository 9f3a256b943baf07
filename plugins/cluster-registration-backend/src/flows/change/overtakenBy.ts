import {
  type PlannedChange,
  compareProposals,
  hasErrors,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { withoutPrefix } from '../../git/branchNames';
import type { Services } from '../../status/Services';
import { hasIntent } from './changeBranches';

/**
 * Makes the test of whether a request that raced with these changes came first:
 * it gives one of their fields another value, or makes the same change.
 */
export function overtakenBy(
  items: PlannedChange[],
  intent: string,
  { registry, fleet }: Services<'registry' | 'fleet'>,
): (number: number) => boolean {
  const planned = items.map(({ ref }) => fleet.get(ref)?.merged?.manifest);
  return number =>
    items.some(({ ref, changes }, index) => {
      const [manifest, entry] = [planned[index], fleet.get(ref)];
      if (!manifest || !entry?.merged) {
        return false;
      }
      const { target, profile } = registry.resolve(ref);
      const { proposal, findings } = compareProposals(changes, {
        subject: { manifest },
        schema: (profile.byTarget?.[ref.target] ?? profile).schema,
        proposals: [
          ...entry.proposals.filter(
            each => each.number < number && each.requester,
          ),
          // The other may have been merged already.
          { ...entry.merged, number: 0, branch: '' },
        ],
        hasSameIntent: ({ branch }) =>
          hasIntent(withoutPrefix(target.config, branch), intent),
      });
      return proposal !== undefined || hasErrors(findings);
    });
}
