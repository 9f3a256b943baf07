import {
  ConflictError,
  NotFoundError,
  ServiceUnavailableError,
} from '@backstage/errors';
import type { JsonValue } from '@backstage/types';
import {
  type DecommissionState,
  type FleetEntry,
  type LiveResource,
  type Read,
  type ResourceRef,
  checkFile,
  collectionPath,
  decommissionBranchPrefix,
  decommissionReads,
  errorAt,
  formatResourceRef,
  planDecommission,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { uniqBy } from 'lodash';
import type { Caller } from '../../auth/Caller';
import { ownerOf } from '../../auth/ownerOf';
import type { FleetIndex } from '../../fleet/FleetIndex';
import { withoutPrefix } from '../../git/branchNames';
import type { Freshness } from '../../indexes/repository/RepositoryIndex';
import type { Scope } from '../../registry/Registry';
import type { Target } from '../../registry/Target';
import type { Services } from '../../status/Services';
import { foreseeIn } from '../impact';
import { refusal } from '../refusal';

export type Decommission = Scope & {
  entry?: FleetEntry;
  live?: LiveResource;
  plan: ReturnType<typeof planDecommission>;
};

/** Whatever the target's `whenUnreachable` says: a guess here could release a running cluster's address. */
async function mustRead(
  { sources }: Target,
  read: Read,
): Promise<JsonValue | undefined> {
  const answer = await sources.read(read);
  if (answer.outcome === 'answered') {
    return answer.body;
  }
  const reason =
    answer.outcome === 'failed' ? answer.reason : 'it is not configured';
  throw new ServiceUnavailableError(
    `The cluster cannot be read (${reason}), so the next step is not known. Try again later.`,
  );
}

function notFound(ref: ResourceRef): Error {
  return new NotFoundError(
    `There is no ${formatResourceRef(ref)} that you may see.`,
  );
}

function authorize(
  ref: ResourceRef,
  entry: FleetEntry | undefined,
  { target: { config }, profile: { noun }, caller }: Scope,
): void {
  const owner = entry && ownerOf(entry);
  if (!caller.maySee(config, entry ?? ref)) {
    throw notFound(ref);
  }
  if (entry && !caller.may('decommission', config, entry)) {
    const hint = `Ask ${owner ? `its owner, ${owner}` : 'the platform team'}.`;
    const message = `You may not decommission the ${noun} ${ref.name}.`;
    throw refusal([errorAt('', 'not-allowed', message, hint)]);
  }
  if (entry && !entry.merged && !entry.live) {
    throw new ConflictError(
      `${ref.name} is only proposed. To withdraw it, close ${entry.proposals[0].url}.`,
    );
  }
}

/** A file that is the resource's by its path alone counts too, lest "finished" be said while it is there. */
function entryOf(ref: ResourceRef, fleet: FleetIndex): FleetEntry | undefined {
  return (
    fleet.get(ref) ??
    fleet
      .claimants(ref)
      .find(each => formatResourceRef(each.ref) === formatResourceRef(ref))
  );
}

/** By default reads Git and the cluster afresh, as no cache may decide what is deleted. Argo CD's watch counts only while it is current. */
export async function readDecommission(
  ref: ResourceRef,
  caller: Caller,
  {
    registry,
    fleet,
    claims,
    argoCd,
  }: Services<'registry' | 'fleet' | 'claims' | 'argoCd'>,
  freshness: Freshness = {},
): Promise<Decommission> {
  const scope = registry.scope(ref, caller);
  const { target, profile } = scope;
  const { repository, cluster } = target;
  // A stranger costs the Git host no call. The owner is known only after the refresh.
  if (!caller.maySee(target.config, ref)) {
    throw notFound(ref);
  }
  await repository.catchUp(freshness);
  const entry = entryOf(ref, fleet);
  const open = repository.pulls.all();
  authorize(ref, entry, scope);
  const problem = entry?.merged && checkFile(entry.merged);
  if (problem) {
    throw refusal([problem]);
  }

  const path = `${collectionPath(profile.type, ref.namespace)}/${ref.name}`;
  const live = (await mustRead(target, { source: 'cluster', path })) as
    LiveResource | undefined;
  const prefix = decommissionBranchPrefix(ref, profile);
  const steps = open
    .map(pull => ({
      ...pull,
      branch: withoutPrefix(target.config, pull.branch),
    }))
    .filter(({ branch, fromFork }) => !fromFork && branch.startsWith(prefix));
  // A fork's branch can have any name.
  const changes = (entry?.proposals ?? []).map(({ number, url }) => ({
    number,
    url,
    branch: '',
  }));
  await claims.current();
  const state: DecommissionState = {
    ref,
    merged: entry?.merged?.manifest,
    live,
    clash: entry && claims.clashesOf(entry).clash,
    related: cluster.related(profile.id),
    pullRequests: uniqBy([...steps, ...changes], 'number'),
  };
  const bodies = await Promise.all(
    decommissionReads(state, profile).map(read => mustRead(target, read)),
  );
  // By name, as the entry's cached resource may lag, and would then seem to have no Applications.
  const { status, unread } = argoCd.clusterNamed(scope, ref.name);
  // Only the entry knows whether its Argo CD is among those that are read.
  const argoCdUnread =
    (entry && argoCd.evidenceOf(entry).argoCdUnread) ?? unread;
  return {
    ...scope,
    entry,
    live,
    plan: planDecommission(
      {
        ...state,
        argoCd: status,
        argoCdUnread,
        foresee: versions => foreseeIn(target, profile, versions),
      },
      profile,
      bodies,
    ),
  };
}
