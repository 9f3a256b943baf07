import type { JsonObject } from '@backstage/types';
import {
  type ChangePlan,
  type ChangeResponse,
  type PlannedChange,
  fieldsOfPatch,
  formatPath,
  formatResourceRef,
  isMergeBlocker,
  unifiedDiff,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { groupBy, uniq, uniqBy } from 'lodash';
import type { Caller } from '../../auth/Caller';
import { keepOpen } from '../../pullRequests/keepOpen';
import type { Services } from '../../status/Services';
import { ClaimCheck } from '../checks/ClaimCheck';
import type { Flow, FlowOutcome, Planned } from '../Flow';
import { previewDigestOf } from '../previewDigest';
import { changeBranchName, intentOf } from './changeBranches';
import { changeText } from './changeText';
import { overtakenBy } from './overtakenBy';
import type { Change } from './parseChange';
import { type PlannedChanges, planChanges } from './planChanges';

/** Patches the selected resources, in a pull request for each target. */
export class ChangeFlow implements Flow<
  Change,
  PlannedChanges,
  ChangeResponse
> {
  readonly id = 'change';

  constructor(
    private readonly services: Services<
      'registry' | 'fleet' | 'rows' | 'claims' | 'diagnoses' | 'entities'
    >,
  ) {}

  describe({ refs, filter, patch, confirm }: Change): JsonObject {
    return {
      resources: refs?.map(formatResourceRef),
      filter,
      fields: fieldsOfPatch(patch).map(({ segments }) => formatPath(segments)),
      confirm,
    };
  }

  queueKey({ refs }: Change): string | undefined {
    return refs?.length === 1 ? formatResourceRef(refs[0]) : undefined;
  }

  /** What a change would do, with the diff of each file that holds no secret. */
  async preview(change: Change, caller: Caller): Promise<ChangePlan> {
    const claims = new ClaimCheck(this.services.claims, caller);
    const plan = await planChanges(change, caller, this.services, claims);
    return {
      items: plan.items,
      findings: plan.findings,
      previewDigest: previewDigestOf(plan.digests),
      diffs: plan.batches.flatMap(({ target, files }) =>
        files
          .filter(file => !file.holdsSecret)
          .map(({ path, before, content }) => ({
            target: target.config.id,
            path,
            diff: unifiedDiff(path, before, content),
          })),
      ),
    };
  }

  async plan(
    change: Change,
    caller: Caller,
    claims: ClaimCheck,
  ): Promise<Planned<PlannedChanges>> {
    const { registry } = this.services;
    const plan = await planChanges(change, caller, this.services, claims);
    const { items, findings, batches } = plan;
    const awaited = uniqBy(items, 'pullRequest.url').flatMap(
      ({ ref, pullRequest }) =>
        pullRequest
          ? { target: registry.target(ref.target), url: pullRequest.url }
          : [],
    );
    const overtaken = (
      has: (item: PlannedChange) => boolean,
    ): ((number: number) => boolean) =>
      overtakenBy(items.filter(has), intentOf(change.patch), this.services);
    const edits = batches.map(({ target, refs, files, passed }) => {
      const nouns = uniq(refs.map(ref => registry.profile(ref.profile).noun));
      const text = changeText({
        items: items.filter(({ ref }) => ref.target === target.config.id),
        noun: nouns.length === 1 ? nouns[0] : 'resource',
        requester: caller.name,
        passed,
      });
      const branchName = changeBranchName(intentOf(change.patch), refs);
      return {
        target,
        caller,
        refs,
        branchName,
        content: { ...text, files },
        isOvertaken: overtaken(
          ({ ref, outcome }) =>
            outcome === 'changed' && ref.target === target.config.id,
        ),
      };
    });
    const kept = awaited.flatMap(each =>
      keepOpen(each, caller).map(proposal => ({
        ...proposal,
        isOvertaken: overtaken(item => item.pullRequest?.url === each.url),
      })),
    );
    return { plan, findings, awaited, proposals: [...kept, ...edits] };
  }

  respond(
    { items, findings }: PlannedChanges,
    { result, pullRequestOf, warnings, blockers }: FlowOutcome,
  ): ChangeResponse {
    const urlOf = ({ ref, pullRequest }: PlannedChange): string | undefined =>
      (pullRequestOf(ref) ?? pullRequest)?.url;
    const withBlockers = (item: PlannedChange): PlannedChange => {
      const current = blockers.get(item.pullRequest?.url);
      const others = item.findings.filter(each => !isMergeBlocker(each));
      return current ? { ...item, findings: [...others, ...current] } : item;
    };
    return {
      result,
      pullRequests: Object.entries(groupBy(items.filter(urlOf), urlOf)).map(
        ([url, proposed]) => ({
          url,
          entityRefs: proposed.map(({ ref }) =>
            this.services.entities.refOf(ref),
          ),
        }),
      ),
      items: items.map(withBlockers),
      findings: [...findings, ...warnings],
    };
  }
}
