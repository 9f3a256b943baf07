import type { FleetRow } from '@cluster-registration/backstage-plugin-cluster-registration-common';

/** What a reader of a list should know beside the phase. */
export function reasonOf({ summary }: FleetRow): string | undefined {
  return summary.phase === 'Blocked'
    ? summary.explanation
    : summary.warnings?.[0]?.summary;
}
