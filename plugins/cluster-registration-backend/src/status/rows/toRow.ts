import {
  type FleetEntry,
  type Summary,
  type Traits,
  isJsonObject,
  isPartOfAnother,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { pickBy } from 'lodash';
import { itemOf, summaryOf } from '../../fleet/describeEntry';
import type { FleetIndex } from '../../fleet/FleetIndex';

/** What a query needs of one resource, worked out when the resource changes. */
export type Row = {
  entry: FleetEntry;
  owner?: string;
  summary: Summary;
  pool: Traits['pool'];
  components: Traits['components'];
  /** Each as `key=value`. */
  labels: string[];
  /** What a search looks through, in lower case. */
  text: string;
  /** The same for all rows on which permissions give the same answer. */
  audience: string;
};

/** Nothing for what a controller made: that is part of another resource. */
export function toRow(entry: FleetEntry, fleet: FleetIndex): Row | undefined {
  const { ref, live, merged, proposals } = entry;
  if (isPartOfAnother(entry)) {
    return undefined;
  }
  const summary = summaryOf(entry, fleet);
  if (!summary) {
    return undefined;
  }
  const manifest = live ?? merged?.manifest ?? proposals[0].manifest;
  const traits = fleet.profile(ref.profile).traits?.(manifest, {
    related: fleet.target(ref.target).cluster.related(ref.profile),
  });
  // People can commit anything, and Crossplane adds labels of its own to what is live.
  const own = pickBy(
    isJsonObject(manifest.metadata.labels) ? manifest.metadata.labels : {},
    (_, key) => !key.startsWith('crossplane.io/'),
  );
  const labels = Object.entries({ ...own, ...traits?.labels })
    .filter(([, value]) => typeof value === 'string')
    .map(pair => pair.join('='));
  const { owner, description } = itemOf(entry, fleet);
  const facts = summary.facts
    .map(({ value }) => value)
    .filter(value => typeof value === 'string');
  return {
    entry,
    owner,
    summary,
    pool: traits?.pool,
    components: traits?.components ?? [],
    labels,
    text: [
      ref.name,
      ref.namespace,
      owner?.split('/').pop(),
      description,
      traits?.pool?.name,
      ...facts,
      ...labels,
    ]
      .join('\n')
      .toLowerCase(),
    audience: [ref.target, ref.namespace, owner].join(' '),
  };
}
