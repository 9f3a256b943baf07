import type { FleetRow } from '@cluster-registration/backstage-plugin-cluster-registration-common';

/** What a reader of a list should know beside the phase. */
export function reasonOf({ summary }: FleetRow): string | undefined {
  // For the other phases the explanation only repeats the phase.
  const explained = ['Blocked', 'Provisioning', 'Decommissioning'].includes(
    summary.phase,
  );
  return (explained && summary.explanation) || summary.warnings?.[0]?.summary;
}
