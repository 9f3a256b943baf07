import {
  type Evidence,
  type FleetEntry,
  type Probe,
  type Summary,
  applyDefaults,
  summarize,
} from '@cluster-registration/backstage-plugin-cluster-registration-common';
import { rejectionOf } from '../fleet/describeEntry';
import type { FleetIndex } from '../fleet/FleetIndex';

export function probesFor({ ref, live }: FleetEntry, fleet: FleetIndex): Probe[] {
  const { probes } = fleet.profile(ref.profile);
  if (!live || !probes) {
    return [];
  }
  const related = fleet.target(ref.target).cluster.related(ref.profile);
  return probes(live, { related });
}

function desiredOf(
  { ref, merged }: FleetEntry,
  fleet: FleetIndex,
): Evidence['desired'] {
  if (!merged) {
    return undefined;
  }
  const { schema, status } = fleet.profile(ref.profile);
  const written = merged.manifest.spec ?? {};
  // Only fields that Git lacks need defaults, and those are compared only for an exact spec.
  const spec =
    status.exactSpec && schema.properties?.spec
      ? applyDefaults(written, schema.properties.spec)
      : written;
  return { spec, ignored: fleet.target(ref.target).config.ignoreDifferences };
}

/** Reads nothing: what takes time or a request has been noted by the investigator. */
export function evidenceOf(entry: FleetEntry, fleet: FleetIndex): Evidence {
  const { ref, merged, proposals } = entry;
  const { config, cluster } = fleet.target(ref.target);
  const { unappliedSince, seen } = fleet.investigator.notesOn(entry);
  const rejection = rejectionOf(entry, fleet);
  return {
    proposed: proposals.length > 0,
    merged: Boolean(merged),
    rejection,
    desired: rejection ? undefined : desiredOf(entry, fleet),
    unappliedSince,
    kindMissing: cluster.served(ref.profile).notInstalled || undefined,
    seen,
    probing: (!seen && probesFor(entry, fleet).length > 0) || undefined,
    patience: config.patience,
  };
}

/** The one verdict of the backend, for the card, the fleet page, notifications and the CLI. */
export function summaryOf(
  entry: FleetEntry,
  fleet: FleetIndex,
  evidence: Evidence = evidenceOf(entry, fleet),
): Summary | undefined {
  const { target, profile } = entry.ref;
  const served = fleet.target(target).cluster.served(profile);
  // While the cluster cannot be seen, waiting proves nothing, so time stands still.
  const now = served.answering ? Date.now() : served.currentAt ?? Date.now();
  return summarize(
    { ...evidence, live: entry.live },
    fleet.profile(profile).status,
    now,
  );
}
