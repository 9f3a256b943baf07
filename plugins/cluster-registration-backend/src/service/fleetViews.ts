import {
  DESCRIPTION_ANNOTATION,
  type Description,
  type FleetEntry,
  type FleetItem,
  type FleetResponse,
  type FormResponse,
  OWNER_ANNOTATION,
  type ResourceRef,
  type ResourceResponse,
  describeManifest,
  entityRefOf,
  hasErrors,
  normalizeOwner,
  summarize,
  validateManifest,
} from '@cluster-registration/backstage-plugin-cluster-registration-common';
import { sortBy, uniqBy } from 'lodash';
import type { FleetIndex } from '../fleet/FleetIndex';
import { type Requester, viewOf } from './requester';

function toItem(
  { ref, merged, proposals, live }: FleetEntry,
  fleet: FleetIndex,
): FleetItem {
  const profile = fleet.profile(ref.profile);
  const [proposal] = proposals;
  // An open pull request must not change who owns what exists.
  const { annotations } = (merged?.manifest ?? live ?? proposal.manifest)
    .metadata;
  const text = (key: string): string | undefined =>
    typeof annotations?.[key] === 'string' ? annotations[key] : undefined;
  return {
    ref,
    entityRef: entityRefOf(ref, profile),
    entityType: profile.entity.type,
    owner: normalizeOwner(text(OWNER_ANNOTATION) ?? ''),
    description: text(DESCRIPTION_ANNOTATION),
    file: merged && {
      path: merged.path,
      url: merged.url,
      editUrl: merged.editUrl,
    },
    pullRequest: proposal && { number: proposal.number, url: proposal.url },
  };
}

function detailsOf(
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

export function fleetView(fleet: FleetIndex): FleetResponse {
  const entries = fleet
    .all()
    .filter(
      ({ live }) =>
        !live?.metadata.ownerReferences?.some(owner => owner.controller),
    );
  // Where several claim one entity, the one that came first has it.
  const oldestFirst = sortBy(entries, [
    ({ live }) => live?.metadata.creationTimestamp,
    ({ merged }) => !merged,
    ({ proposals }) => proposals[0]?.number,
  ]);
  return {
    items: uniqBy(
      oldestFirst.map(entry => toItem(entry, fleet)),
      'entityRef',
    ),
    complete: fleet.complete,
  };
}

export function resourceView(
  ref: ResourceRef,
  fleet: FleetIndex,
): ResourceResponse {
  const { config, repository, cluster } = fleet.target(ref.target);
  const profile = fleet.profile(ref.profile);
  const states = {
    git: repository.state,
    kubernetes: cluster.served(profile.id).state,
  };
  const entry = fleet.get(ref);
  return {
    ref,
    noun: profile.noun,
    kubernetes: { cluster: config.kubernetes.cluster, type: profile.type },
    statusRules: profile.status,
    help: config.help,
    unreachable: (['git', 'kubernetes'] as const).filter(
      source => states[source] !== 'current',
    ),
    ...(entry && {
      item: toItem(entry, fleet),
      details: detailsOf(entry, fleet),
      summary: summarize(
        {
          proposed: entry.proposals.length > 0,
          merged: Boolean(entry.merged),
          live: entry.live,
        },
        profile.status,
        Date.now(),
      ),
    }),
  };
}

export function formView(
  profileId: string | undefined,
  requester: Requester,
  fleet: FleetIndex,
): FormResponse {
  // The profile's code cannot travel; the form has its own copy.
  const { related: _related, ...profile } = fleet.profile(profileId);
  return {
    profile,
    targets: fleet.targets.map(({ config, cluster }) => {
      const view = viewOf(config, requester);
      return {
        ...view,
        related: view.grants.length ? cluster.related(profile.id) : undefined,
      };
    }),
  };
}
