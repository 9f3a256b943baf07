import {
  type FleetEntry,
  type MergedFile,
  claimsOf,
  covers,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import type { TargetProfile } from '../../registry/Registry';
import type { HeldClaim } from './HeldClaim';

/** What one version of a resource claims, with what its live status has pinned. */
export function heldClaimsIn(
  { manifest, transformed }: Pick<MergedFile, 'manifest' | 'transformed'>,
  { ref, live }: Pick<FleetEntry, 'ref' | 'live'>,
  { target: { config: target, cluster }, profile }: TargetProfile,
  askedIn?: HeldClaim['askedIn'],
): HeldClaim[] {
  const { name, namespace } = ref;
  return claimsOf(
    {
      ...manifest,
      metadata: { ...manifest.metadata, namespace },
      status: live?.status,
    },
    profile,
    { related: cluster.related(ref.profile) },
    transformed?.unknown,
  ).map(claim => ({ claim, name, target, of: ref, askedIn }));
}

/** What a resource claims in Git, in the cluster and in pull requests, each thing once. */
export function heldClaimsOf(
  entry: FleetEntry,
  served: TargetProfile,
): HeldClaim[] {
  const { merged, live, proposals } = entry;
  // What is left of a file that cannot be read would claim the defaults.
  const all = [
    ...(merged && !merged.fault ? heldClaimsIn(merged, entry, served) : []),
    ...(live ? heldClaimsIn({ manifest: live }, entry, served) : []),
    ...proposals.flatMap(({ fault, number, url, ...file }) =>
      fault ? [] : heldClaimsIn(file, entry, served, { number, url }),
    ),
  ];
  return all.filter(
    ({ claim }, index) =>
      all.findIndex(each => covers(each.claim, claim)) === index,
  );
}
