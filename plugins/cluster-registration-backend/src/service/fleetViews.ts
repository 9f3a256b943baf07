import {
  type FleetEntry,
  type FleetResponse,
  entityRefOf,
} from '@cluster-registration/backstage-plugin-cluster-registration-common';
import { sortBy, uniqBy } from 'lodash';
import { itemOf, ownerOf } from '../fleet/describeEntry';
import type { FleetIndex } from '../fleet/FleetIndex';
import type { Caller } from './Caller';

function readable(
  entries: FleetEntry[],
  caller: Caller,
  fleet: FleetIndex,
): FleetEntry[] {
  return entries.filter(entry =>
    caller.mayRead(fleet.target(entry.ref.target).config, entry.ref.namespace, {
      owner: ownerOf(entry),
    }),
  );
}

/** Leaves out what a controller made: that is part of another resource. */
function ownEntries(fleet: FleetIndex): FleetEntry[] {
  return fleet
    .all()
    .filter(
      ({ live }) =>
        !live?.metadata.ownerReferences?.some(owner => owner.controller),
    );
}

export function fleetView(caller: Caller, fleet: FleetIndex): FleetResponse {
  // Where several claim one entity, the one that came first has it.
  const oldestFirst = sortBy(ownEntries(fleet), [
    ({ live }) => live?.metadata.creationTimestamp,
    ({ merged }) => !merged,
    ({ proposals }) => proposals[0]?.number,
  ]);
  const entries = uniqBy(oldestFirst, ({ ref }) =>
    entityRefOf(ref, fleet.profile(ref.profile)),
  );
  return {
    items: readable(entries, caller, fleet).map(entry => itemOf(entry, fleet)),
    complete: fleet.complete,
  };
}
