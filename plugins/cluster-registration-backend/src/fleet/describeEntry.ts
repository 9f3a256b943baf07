import {
  DESCRIPTION_ANNOTATION,
  type Description,
  type Evidence,
  type FleetEntry,
  type FleetItem,
  type LiveResource,
  type Manifest,
  OWNER_ANNOTATION,
  type Profile,
  type Summary,
  describeManifest,
  entityRefOf,
  formatErrors,
  hasErrors,
  normalizeOwner,
  serverFindings,
  summarize,
  validateManifest,
} from '@cluster-registration/backstage-plugin-cluster-registration-common';
import { waitsFor } from '../profiles/waitsFor';
import type { FleetIndex } from './FleetIndex';

function annotationOf(
  { merged, live, proposals }: FleetEntry,
  key: string,
): string | undefined {
  // An open pull request must not change who owns what exists.
  const value = (merged?.manifest ?? live ?? proposals[0].manifest).metadata
    .annotations?.[key];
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
    entityRef: entityRefOf(ref, profile),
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

// A list asks this of the whole fleet, and few entries change between two lists.
const rejections = new WeakMap<
  Manifest,
  { live?: LiveResource; profile: Profile; text: string }
>();

/** The GitOps tool reports a refused file only to itself, so we work out what it was told. */
export function rejectionOf(
  { ref, merged, live }: FleetEntry,
  fleet: FleetIndex,
): string | undefined {
  if (!merged) {
    return undefined;
  }
  let known = rejections.get(merged.manifest);
  const served = fleet.profile(ref.profile);
  const profile = served.byTarget?.[ref.target] ?? served;
  if (!known || known.live !== live || known.profile !== profile) {
    const text = formatErrors(serverFindings(merged.manifest, profile, live));
    known = { live, profile, text };
    rejections.set(merged.manifest, known);
  }
  return known.text || undefined;
}

export function evidenceOf(entry: FleetEntry, fleet: FleetIndex): Evidence {
  return {
    proposed: entry.proposals.length > 0,
    merged: Boolean(entry.merged),
    rejection: rejectionOf(entry, fleet),
    waitsFor: waitsFor(entry, fleet),
  };
}

export function summaryOf(
  entry: FleetEntry,
  fleet: FleetIndex,
): Summary | undefined {
  return summarize(
    { ...evidenceOf(entry, fleet), live: entry.live },
    fleet.profile(entry.ref.profile).status,
    Date.now(),
  );
}

export function detailsOf(
  entry: FleetEntry,
  fleet: FleetIndex,
): Description | undefined {
  const profile = fleet.profile(entry.ref.profile);
  const related = fleet.target(entry.ref.target).cluster.related(profile.id);
  const manifest =
    entry.live ?? entry.merged?.manifest ?? entry.proposals[0].manifest;
  // People can commit anything; only the API server's copy is known to fit the schema.
  const valid =
    entry.live ||
    !hasErrors(
      validateManifest(manifest, profile, { related, previous: 'unknown' }),
    );
  return valid ? describeManifest(manifest, profile, { related }) : undefined;
}
