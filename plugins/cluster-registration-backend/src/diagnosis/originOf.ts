import type {
  FleetEntry,
  Origin,
} from '@cluster-registration/backstage-plugin-cluster-registration-common';

export function originOf({ merged, proposals }: FleetEntry): Origin | undefined {
  const [proposal] = proposals;
  return merged || !proposal
    ? undefined
    : { pullRequest: { number: proposal.number, url: proposal.url } };
}
