import {
  type Evidence,
  type FileFault,
  type FleetEntry,
  type Probe,
  applyDefaults,
  differingFields,
  fileObstacle,
  formatPlace,
  formatPlaces,
  withoutSecrets,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { clashesOf } from '../claims/clashesOf';
import type { FleetIndex } from '../../fleet/FleetIndex';
import { waitsFor } from './waitsFor';
import { rejectionOf } from './rejectionOf';

export function probesFor(
  { ref, live }: FleetEntry,
  fleet: FleetIndex,
): Probe[] {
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
  if (!merged || fileObstacle(merged) || merged.transformed?.opaque) {
    return undefined;
  }
  const profile = fleet.profile(ref.profile);
  const { schema, status } = profile;
  // This travels to browsers, so secrets stay out of it, and out of the comparison.
  const shown = withoutSecrets(merged.manifest, profile).spec ?? {};
  const secrets = differingFields(
    { desired: { spec: shown }, live: merged.manifest },
    { ...status, exactSpec: true },
  );
  // Defaults matter only where a field that Git lacks counts as a difference.
  const spec =
    status.exactSpec && schema.properties?.spec
      ? applyDefaults(shown, schema.properties.spec)
      : shown;
  const { ignoreDifferences } = fleet.target(ref.target).config;
  const unknown = merged.transformed?.unknown.map(({ path }) => path) ?? [];
  return { spec, ignored: [...ignoreDifferences, ...secrets, ...unknown] };
}

function faultOf(
  file: { path: string; fault?: FileFault } | undefined,
): Evidence['unreadable'] {
  return (
    file?.fault && {
      place: formatPlace({ path: file.path, line: file.fault.line }),
      message: file.fault.message,
    }
  );
}

/** Reads nothing: what takes time or a request has been noted by the investigator. */
export function evidenceOf(entry: FleetEntry, fleet: FleetIndex): Evidence {
  const { ref, merged, proposals } = entry;
  const { config, cluster } = fleet.target(ref.target);
  const { deniedSince } = cluster.served(ref.profile);
  const rejection = rejectionOf(entry, fleet);
  const health = proposals[0]?.health;
  const unreadable = faultOf(proposals[0]);
  return {
    proposed: proposals.length > 0,
    merged: Boolean(merged),
    pullRequest: (health || unreadable) && {
      ...(health && {
        conflict: health.merge === 'conflict',
        failingChecks: health.checks === 'failed',
        checkNames: health.failedChecks.map(({ name }) => name).join(', '),
      }),
      unreadable,
    },
    unreadable: faultOf(merged),
    duplicates: merged?.duplicates && formatPlaces(merged.duplicates),
    rejection,
    waitsFor: waitsFor(entry, fleet),
    desired: rejection ? undefined : desiredOf(entry, fleet),
    ...fleet.investigator.notesOn(entry),
    ...(deniedSince && {
      kindMissing: true,
      kindMissingSince: new Date(deniedSince).toISOString(),
    }),
    ...clashesOf(entry, fleet),
    patience: config.patience,
  };
}
