import {
  type ArgoCdHealth,
  type ArgoCdUnread,
  DESCRIPTION_ANNOTATION,
  type FleetEntry,
  type Summary,
  type Traits,
  argoCdHealthOf,
  isPartOfAnother,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { annotationOf } from '../../annotationOf';
import { ownerOf } from '../../auth/ownerOf';
import type { TargetProfile } from '../../registry/Registry';
import type { Diagnoses } from '../diagnosis/Diagnoses';
import { labelsOf } from '../labelsOf';

/** What a query needs of one resource, worked out when the resource changes. */
export type Row = {
  entry: FleetEntry;
  owner?: string;
  summary: Summary;
  pool: Traits['pool'];
  components: Traits['components'];
  argoCd?: ArgoCdHealth;
  argoCdUnread?: ArgoCdUnread;
  /** Each as `key=value`. */
  labels: string[];
  /** What a search looks through, in lower case. */
  text: string;
  /** The same for all rows on which permissions give the same answer. */
  audience: string;
};

/** Nothing for what a controller made: that is part of another resource. */
export function toRow(
  entry: FleetEntry,
  { target, profile }: TargetProfile,
  diagnoses: Diagnoses,
): Row | undefined {
  const { ref, live, merged, proposals } = entry;
  const evidence = !isPartOfAnother(entry) && diagnoses.evidenceOf(entry);
  const summary = evidence && diagnoses.summaryOf(entry, evidence);
  if (!summary) {
    return undefined;
  }
  const manifest = live ?? merged?.manifest ?? proposals[0].manifest;
  const traits = profile.traits?.(manifest, {
    related: target.cluster.related(ref.profile),
  });
  const labels = Object.entries(labelsOf(manifest, traits)).map(pair =>
    pair.join('='),
  );
  const owner = ownerOf(entry);
  const facts = summary.facts
    .map(({ value }) => value)
    .filter(value => typeof value === 'string');
  return {
    entry,
    owner,
    summary,
    pool: traits?.pool,
    components: traits?.components ?? [],
    argoCd: argoCdHealthOf(evidence.argoCd),
    argoCdUnread: evidence.argoCdUnread,
    labels,
    text: [
      ref.name,
      ref.namespace,
      owner?.split('/').pop(),
      annotationOf(entry, DESCRIPTION_ANNOTATION),
      traits?.pool?.name,
      ...facts,
      ...labels,
    ]
      .join('\n')
      .toLowerCase(),
    audience: [ref.target, ref.namespace, owner].join(' '),
  };
}
