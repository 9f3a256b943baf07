import type {
  FleetEntry,
  Manifest,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';

/** An open pull request must not change who owns what exists. */
export function manifestOf({ merged, live, proposals }: FleetEntry): Manifest {
  return (
    (merged?.fault && live) ?? merged?.manifest ?? live ?? proposals[0].manifest
  );
}

export function annotationOf(
  entry: FleetEntry,
  key: string,
): string | undefined {
  const value = manifestOf(entry).metadata.annotations?.[key];
  return typeof value === 'string' ? value : undefined;
}
