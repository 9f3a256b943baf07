import {
  type Clash,
  type Evidence,
  type FleetEntry,
  describeClash,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { ownerOf } from '../../fleet/describeEntry';
import type { FleetIndex } from '../../fleet/FleetIndex';
import { describeRival } from './describeRival';
import type { Holding } from './Holding';

/** Everyone who may read the resource gets this, so it names only a rival that they may all read too. */
export function clashesOf(
  entry: FleetEntry,
  fleet: FleetIndex,
): Pick<Evidence, 'clash' | 'proposedClash'> {
  const { target, namespace } = entry.ref;
  const isSibling = (other: FleetEntry | undefined): boolean =>
    other?.ref.target === target &&
    other.ref.namespace === namespace &&
    ownerOf(other) === ownerOf(entry);

  const worstOf = (holdings: Holding[]): Clash | undefined => {
    const clashes = holdings.flatMap(own => {
      const { claim } = own;
      const rival = fleet.claims.rivalOf(own);
      return rival
        ? describeClash(
            claim,
            rival.claim,
            describeRival(rival, fleet, isSibling),
          )
        : [];
    });
    return clashes.find(({ certain }) => certain) ?? clashes[0];
  };
  const all = fleet.claims.of(entry.ref);
  return {
    clash: worstOf(all.filter(({ askedIn }) => !askedIn)),
    proposedClash: worstOf(all.filter(({ askedIn }) => askedIn)),
  };
}
