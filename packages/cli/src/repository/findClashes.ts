import {
  type Claim,
  ClaimTable,
  type Finding,
  type LiveResource,
  type Profile,
  claimsOf,
  clashFinding,
  covers,
  describeClash,
  worstCompetitor,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import sortBy from 'lodash/sortBy';
import { dirname } from 'node:path';
import type { FoundManifest, FoundCompetitor } from './scanSources';

type Claimant = FoundManifest | FoundCompetitor;

type RelatedTo = (profile: Profile) => LiveResource[] | undefined;

type Row = { claim: Claim; name: string; claimant: Claimant };

function rowsOf(claimant: Claimant, relatedTo: RelatedTo): Row[] {
  const resource = claimant.value as LiveResource;
  const name = resource.metadata?.name;
  if (typeof name !== 'string') {
    return [];
  }
  // Kustomize or the sync supplies it, and may give each folder another.
  const { namespace = `<namespace of ${dirname(claimant.file)}>` } =
    resource.metadata;
  const placed = { ...resource, metadata: { ...resource.metadata, namespace } };
  const claims =
    'kind' in claimant
      ? claimsOf(resource, claimant.kind, {})
      : claimsOf(
          placed,
          claimant.profile,
          { related: relatedTo(claimant.profile) },
          claimant.unknown,
        );
  return claims.map(claim => ({ claim, name, claimant }));
}

function describe({ claimant, name, claim }: Row): string {
  const { file, line } = claimant.locate({
    severity: 'info',
    code: '',
    path: claim.path,
    message: '',
  });
  return `the ${claimant.value.kind} ${name} in ${file}:${line} uses`;
}

/**
 * Blames each manifest that claims what an earlier one has.
 *
 * @param earlier - those of the base. A clash that was there already is only a warning
 */
export function findClashes(
  claimants: Claimant[],
  earlier: Claimant[],
  relatedTo: RelatedTo,
): Finding[] {
  const base = new ClaimTable<Row>();
  earlier
    .flatMap(each => rowsOf(each, relatedTo))
    .forEach(row => base.add(row));
  const rows = claimants
    .flatMap(each => rowsOf(each, relatedTo))
    .filter(({ claim }) => !claim.amount)
    .map(row => {
      for (const old of base.overlapping(row.claim)) {
        if (old.name === row.name && covers(old.claim, row.claim)) {
          return { ...row, isNew: false };
        }
      }
      return { ...row, isNew: true };
    });

  const table = new ClaimTable<Row>();
  // The newcomer is the one that must give way.
  return sortBy(rows, 'isNew', row => 'profile' in row.claimant).flatMap(
    row => {
      const { claim, name, claimant, isNew } = row;
      const competitor = worstCompetitor(
        claim,
        table.overlapping(claim),
        // Two files with one name are a fault of their own, and two of a foreign kind are not ours to check.
        other =>
          other.name !== name &&
          ('profile' in claimant || 'profile' in other.claimant),
      );
      table.add(row);
      return competitor
        ? claimant.locate(
            clashFinding(
              claim,
              describeClash(claim, competitor.claim, describe(competitor)),
              isNew,
            ),
          )
        : [];
    },
  );
}
