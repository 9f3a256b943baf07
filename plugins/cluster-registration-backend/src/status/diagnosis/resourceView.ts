import { NotAllowedError } from '@backstage/errors';
import {
  type FleetEntry,
  type ResourceRef,
  type ResourceResponse,
  fileObstacle,
  withoutSecrets,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import {
  detailsOf,
  itemOf,
  ownerOf,
  summaryOf,
  withoutGuess,
} from '../../fleet/describeEntry';
import type { FleetIndex } from '../../fleet/FleetIndex';
import type { Caller } from '../../auth/Caller';
import { evidenceOf } from './evidenceOf';
import { originOf } from './originOf';
import { argoCdUrlOf } from '../../config/readStatusSettings';

/** Nothing if it exists nowhere. Throws unless the caller may know even that. */
export function readableEntry(
  ref: ResourceRef,
  caller: Caller,
  fleet: FleetIndex,
): FleetEntry | undefined {
  const { config } = fleet.target(ref.target);
  const { noun } = fleet.profile(ref.profile);
  const entry = fleet.get(ref);
  if (
    !caller.mayRead(config, ref.namespace, entry && { owner: ownerOf(entry) })
  ) {
    throw new NotAllowedError(
      `${caller.name} may not read the ${noun} ${ref.name}. ${config.help ?? ''}`.trim(),
    );
  }
  return entry;
}

export function resourceView(
  ref: ResourceRef,
  caller: Caller,
  fleet: FleetIndex,
): ResourceResponse {
  const entry = readableEntry(ref, caller, fleet);
  const { config, repository, cluster } = fleet.target(ref.target);
  const profile = fleet.profile(ref.profile);
  const served = cluster.served(profile.id);
  repository.checkHost();
  const current = {
    git: repository.stateOf(profile.id) === 'current',
    // A cluster that denies the kind has answered, but what it held before is in doubt.
    kubernetes: entry?.live ? served.state === 'current' : served.answering,
  };
  const may = (verb: 'change' | 'decommission'): boolean =>
    Boolean(
      entry?.merged &&
      !fileObstacle(entry.merged) &&
      caller.may(verb, config, ref.namespace, ownerOf(entry)),
    );
  const evidence = entry
    ? evidenceOf(entry, fleet)
    : { proposed: false, merged: false };
  const summary = entry && summaryOf(entry, fleet, evidence);
  return {
    ref,
    noun: profile.noun,
    kubernetes: { cluster: config.kubernetes.cluster, type: profile.type },
    statusRules: profile.status,
    evidence,
    may: { change: may('change'), decommission: may('decommission') },
    help: config.help,
    unreachable: (['git', 'kubernetes'] as const).filter(
      source => !current[source],
    ),
    staleSince:
      current.kubernetes || !served.currentAt
        ? undefined
        : new Date(served.currentAt).toISOString(),
    failingSince: served.failingSince
      ? new Date(served.failingSince).toISOString()
      : undefined,
    ...(entry && {
      item: itemOf(entry, fleet),
      details: detailsOf(entry, fleet),
      summary: summary && withoutGuess(summary, entry, fleet),
      origin: originOf(entry, repository),
      argoCdUrl:
        entry.merged && config.argoCdUrl && argoCdUrlOf(config.argoCdUrl, ref),
      live: entry.live && withoutSecrets(entry.live, profile),
    }),
  };
}
