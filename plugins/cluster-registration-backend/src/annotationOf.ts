import type { FleetEntry } from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';

export function annotationOf(
  { merged, live, proposals }: FleetEntry,
  key: string,
): string | undefined {
  // An open pull request must not change who owns what exists.
  const manifest =
    (merged?.fault && live) ??
    merged?.manifest ??
    live ??
    proposals[0].manifest;
  const value = manifest.metadata.annotations?.[key];
  return typeof value === 'string' ? value : undefined;
}
