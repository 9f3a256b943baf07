import {
  type Finding,
  PREVIEW_OUTDATED,
  type PlannedChange,
  UNREAD_PULL_REQUEST,
  formatResourceRef,
  hasErrors,
  planWave,
  warningAt,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { groupBy, uniq } from 'lodash';
import type { Caller } from '../../auth/Caller';
import { digestOf } from '../../digestOf';
import { withoutPrefix } from '../../git/branchNames';
import { inTurns } from '../../inTurns';
import type { Target } from '../../registry/Target';
import type { Services } from '../../status/Services';
import type { ClaimCheck } from '../checks/ClaimCheck';
import { matchesPreview } from '../previewDigest';
import { type Batch, BatchDraft, type Pending } from './BatchDraft';
import { hasIntent, intentOf } from './changeBranches';
import { findSubject } from './findSubject';
import type { Change } from './parseChange';
import { planItem, refused } from './planItem';
import { select } from './select';

export type PlannedChanges = {
  items: PlannedChange[];
  findings: Finding[];
  digests: string[];
  batches: Batch[];
};

const NOTHING_SELECTED: Finding = warningAt(
  '',
  'nothing-selected',
  'Nothing that you may see matches the selection.',
);

/** One for each target: its resources that change, with their old and new values and the consequences. */
function digestsOf(items: PlannedChange[]): string[] {
  const changed = items.filter(({ outcome }) => outcome === 'changed');
  return Object.values(groupBy(changed, 'ref.target')).map(batch => {
    const lines = batch.flatMap(({ ref, changes, consequences }) =>
      [...changes, ...consequences].map(each =>
        JSON.stringify([formatResourceRef(ref), each]),
      ),
    );
    return digestOf(lines.sort());
  });
}

/** Without this, such a pull request would seem to have been closed. */
function checkUnread(
  { config, repository }: Target,
  intent: string,
): Finding[] {
  return repository.pulls
    .unreadRequests()
    .filter(({ pull }) => hasIntent(withoutPrefix(config, pull.branch), intent))
    .map(({ pull, problem }) =>
      warningAt(
        '',
        UNREAD_PULL_REQUEST,
        `A pull request for this change, number ${pull.number}, has not been read yet. ${problem}`,
      ),
    );
}

/** Says what a request does to each resource that it selects, and makes the files. */
export async function planChanges(
  change: Change,
  caller: Caller,
  services: Services<'registry' | 'fleet' | 'rows' | 'diagnoses'>,
  claims: ClaimCheck,
): Promise<PlannedChanges> {
  const { registry, fleet } = services;
  const intent = intentOf(change.patch);
  const refs = await select(change, caller, services);
  // Taken in one turn, so that the files are read at the commit that was checked.
  const subjects = refs.map(ref =>
    findSubject(ref, registry.scope(ref, caller), fleet),
  );
  const targets = uniq(refs.map(({ target }) => target)).map(id =>
    registry.target(id),
  );
  const drafts = targets.map(target => new BatchDraft(target, claims));
  const unread = targets.flatMap(target => checkUnread(target, intent));

  const planned: PlannedChange[] = [];
  const pending: Pending[] = [];
  const planNext = (isLater: boolean): void => {
    const found = subjects[planned.length];
    if ('problem' in found) {
      planned.push(refused(refs[planned.length], found.problem));
      return;
    }
    const each = planItem(found, { change, intent }, isLater, services);
    planned.push(each.item);
    if (each.item.outcome === 'changed' && !isLater) {
      pending.push({ ...each, found });
    }
  };
  function* until(isDone: () => boolean): Iterable<void> {
    while (planned.length < subjects.length && !isDone()) {
      yield;
    }
  }

  // The checks may refuse some, so filling a wave can take several rounds.
  const wanted = (!change.checkLater && change.waveSize) || Infinity;
  const isFull = (): boolean =>
    planned.filter(({ outcome }) => outcome === 'changed').length >= wanted;
  for (
    let size = wanted;
    planned.length < refs.length && !isFull();
    size *= 2
  ) {
    const enough = size;
    await inTurns(
      until(() => pending.length >= enough),
      () => planNext(false),
    );
    const round = pending.splice(0);
    await Promise.all(drafts.map(draft => draft.check(round)));
  }
  await inTurns(
    until(() => false),
    () => planNext(true),
  );

  const { items, findings } = planWave(planned, change);
  findings.push(...unread);
  const digests = digestsOf(items);
  // A request that is refused anyway keeps its own reasons.
  if (!hasErrors(findings) && !matchesPreview(digests, change.previewDigest)) {
    findings.push(PREVIEW_OUTDATED);
  }
  const chosen = new Set(items.filter(({ outcome }) => outcome === 'changed'));
  const batches = await Promise.all(drafts.map(draft => draft.make(chosen)));
  return {
    items,
    findings: items.length ? findings : [NOTHING_SELECTED],
    digests,
    batches: batches.filter(({ files }) => files.length > 0),
  };
}
