import { NotAllowedError } from '@backstage/errors';
import {
  type FleetEntry,
  type FleetResponse,
  type ResourceRef,
  type ResourceResponse,
  entityRefOf,
} from '@cluster-registration/backstage-plugin-cluster-registration-common';
import { sortBy, uniqBy } from 'lodash';
import {
  detailsOf,
  evidenceOf,
  itemOf,
  ownerOf,
  summaryOf,
} from '../fleet/describeEntry';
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

export function resourceView(
  ref: ResourceRef,
  caller: Caller,
  fleet: FleetIndex,
): ResourceResponse {
  const { config, repository, cluster } = fleet.target(ref.target);
  const profile = fleet.profile(ref.profile);
  const entry = fleet.get(ref);
  if (
    !caller.mayRead(config, ref.namespace, entry && { owner: ownerOf(entry) })
  ) {
    throw new NotAllowedError(
      `${caller.name} may not read the ${profile.noun} ${ref.name}. ${config.help ?? ''}`.trim(),
    );
  }
  const may = Boolean(entry?.merged) && caller.viewOf(config).grants.length > 0;
  const states = {
    git: repository.state,
    kubernetes: cluster.served(profile.id).state,
  };
  return {
    ref,
    noun: profile.noun,
    kubernetes: { cluster: config.kubernetes.cluster, type: profile.type },
    statusRules: profile.status,
    evidence: entry
      ? evidenceOf(entry, fleet)
      : { proposed: false, merged: false },
    may: { change: may, decommission: may },
    help: config.help,
    unreachable: (['git', 'kubernetes'] as const).filter(
      source => states[source] !== 'current',
    ),
    ...(entry && {
      item: itemOf(entry, fleet),
      details: detailsOf(entry, fleet),
      summary: summaryOf(entry, fleet),
      status: entry.live?.status,
      live: entry.live,
    }),
  };
}
