import {
  DESCRIPTION_ANNOTATION,
  type Description,
  type Evidence,
  type FleetEntry,
  type FleetItem,
  OWNER_ANNOTATION,
  type Summary,
  describeManifest,
  hasErrors,
  normalizeOwner,
  summarize,
  validateManifest,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { entityRefIn } from '../status/entities/entityRefIn';
import { evidenceOf } from '../status/diagnosis/evidenceOf';
import type { FleetIndex } from './FleetIndex';

function annotationOf(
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

export function ownerOf(entry: FleetEntry): string | undefined {
  return normalizeOwner(annotationOf(entry, OWNER_ANNOTATION) ?? '');
}

export function itemOf(entry: FleetEntry, fleet: FleetIndex): FleetItem {
  const { ref, merged } = entry;
  const [proposal] = entry.proposals;
  const profile = fleet.profile(ref.profile);
  return {
    ref,
    entityRef: entityRefIn(fleet, ref),
    entityType: profile.entity.type,
    owner: ownerOf(entry),
    description: annotationOf(entry, DESCRIPTION_ANNOTATION),
    file: merged && {
      path: merged.path,
      url: merged.url,
      editUrl: merged.editUrl,
    },
    pullRequest: proposal && { number: proposal.number, url: proposal.url },
  };
}

/** The one verdict of the backend, for the card, the fleet page, notifications and the CLI. */
export function summaryOf(
  entry: FleetEntry,
  fleet: FleetIndex,
  evidence: Evidence = evidenceOf(entry, fleet),
  at: number = Date.now(),
): Summary | undefined {
  const { target, profile } = entry.ref;
  const served = fleet.target(target).cluster.served(profile);
  // While the cluster cannot be seen, waiting proves nothing, so time stands still.
  const now = served.failingSince ?? at;
  return summarize(
    { ...evidence, live: entry.live },
    fleet.profile(profile).status,
    now,
  );
}

/**
 * Once it is merged, only the cluster can say how far it has come.
 * Not part of `summaryOf`, whose results are kept until the entry changes.
 */
export function withoutGuess(
  summary: Summary,
  { ref }: FleetEntry,
  fleet: FleetIndex,
): Summary {
  const { state } = fleet.target(ref.target).cluster.served(ref.profile);
  return summary.phase === 'Merged' && state === 'unread'
    ? {
        ...summary,
        label: 'Unknown',
        explanation:
          'It is in Git. How far it has come is not known until the management cluster is read.',
      }
    : summary;
}

export function detailsOf(
  entry: FleetEntry,
  fleet: FleetIndex,
): Description | undefined {
  const profile = fleet.profile(entry.ref.profile);
  const related = fleet.target(entry.ref.target).cluster.related(profile.id);
  const file = entry.merged ?? entry.proposals[0];
  const manifest = entry.live ?? file.manifest;
  // People can commit anything; only the API server's copy is known to fit the schema.
  const valid =
    entry.live ||
    (!file.fault &&
      !hasErrors(
        validateManifest(manifest, profile, { related, previous: 'unknown' }),
      ));
  return valid ? describeManifest(manifest, profile, { related }) : undefined;
}
