import {
  type FleetEntry,
  type MergedFile,
  claimsOf,
  covers,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import type { FleetIndex } from '../../fleet/FleetIndex';
import type { Holding } from './Holding';

/** What one version of a resource claims, with what its live status has pinned. */
export function holdingsIn(
  { manifest, transformed }: Pick<MergedFile, 'manifest' | 'transformed'>,
  { ref, live }: Pick<FleetEntry, 'ref' | 'live'>,
  fleet: FleetIndex,
  askedIn?: Holding['askedIn'],
): Holding[] {
  const { config: target, cluster } = fleet.target(ref.target);
  const { name, namespace } = ref;
  return claimsOf(
    {
      ...manifest,
      metadata: { ...manifest.metadata, namespace },
      status: live?.status,
    },
    fleet.profile(ref.profile),
    { related: cluster.related(ref.profile) },
    transformed?.unknown,
  ).map(claim => ({ claim, name, target, of: ref, askedIn }));
}

/** What a resource claims in Git, in the cluster and in pull requests, each thing once. */
export function holdingsOf(entry: FleetEntry, fleet: FleetIndex): Holding[] {
  const { merged, live, proposals } = entry;
  // What is left of a file that cannot be read would claim the defaults.
  const all = [
    ...(merged && !merged.fault ? holdingsIn(merged, entry, fleet) : []),
    ...(live ? holdingsIn({ manifest: live }, entry, fleet) : []),
    ...proposals.flatMap(({ fault, number, url, ...file }) =>
      fault ? [] : holdingsIn(file, entry, fleet, { number, url }),
    ),
  ];
  return all.filter(
    ({ claim }, index) =>
      all.findIndex(each => covers(each.claim, claim)) === index,
  );
}
