import {
  type Finding,
  PREVIEW_OUTDATED,
  type PlannedChange,
  type ResourceRef,
  draftFileChange,
  formatResourceRef,
  hasErrors,
  planChange,
  planWave,
  warningAt,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { groupBy, uniq } from 'lodash';
import { setImmediate as yieldTurn } from 'node:timers/promises';
import type { Caller } from '../../auth/Caller';
import { digestOf } from '../../digestOf';
import { withoutPrefix } from '../../git/branchNames';
import type { Services } from '../../status/Services';
import type { ClaimCheck } from '../checks/ClaimCheck';
import { withImpactOfChange } from '../impact';
import { matchesPreview } from '../previewDigest';
import { hasIntent, intentOf } from './changeBranches';
import { findSubject } from './findSubject';
import { type Change, checkStaysSelected } from './parseChange';
import { type Batch, type Pending, prepareBatch } from './prepareBatch';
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

function refused(ref: ResourceRef, problem: Finding): PlannedChange {
  const findings = [problem];
  return { ref, outcome: 'refused', changes: [], consequences: [], findings };
}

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

/** Says what a request does to each resource that it selects, and makes the files. */
export async function planChanges(
  change: Change,
  caller: Caller,
  services: Services<'registry' | 'fleet' | 'rows' | 'diagnoses'>,
  claims: ClaimCheck,
): Promise<PlannedChanges> {
  const { registry, fleet, diagnoses } = services;
  const { patch, seen, waitFor, waveSize } = change;
  const intent = intentOf(patch);
  // With a digest, one that was not shown stops the request, and is not just skipped.
  const unseen = change.previewDigest === undefined ? {} : undefined;
  const refs = await select(change, caller, services);
  // Taken in one turn, so that the files are read at the commit that was checked.
  const subjects = refs.map(ref =>
    findSubject(ref, registry.scope(ref, caller), fleet),
  );
  const heads = new Map(
    registry.targets.map(each => [each.config.id, each.repository.headCommit]),
  );

  const planned: PlannedChange[] = [];
  const pending: Pending[] = [];
  for (const [index, found] of subjects.entries()) {
    const ref = refs[index];
    if ('problem' in found) {
      planned.push(refused(ref, found.problem));
      continue;
    }
    const { subject, context, entry, file, denial } = found;
    const { config, repository } = registry.target(ref.target);
    const { kustomizations } = repository.tools;
    const draft = withImpactOfChange(
      draftFileChange(subject, patch, context, file, kustomizations),
      entry.live,
      registry.target(ref.target),
      context.profile,
    );
    if (change.filter && waveSize) {
      checkStaysSelected(change.filter, draft);
    }
    const item =
      denial && draft.changes.length > 0
        ? refused(ref, denial)
        : planChange(draft, {
            subject,
            patch,
            schema: context.profile.schema,
            seen: seen && (seen[formatResourceRef(ref)] ?? unseen),
            proposals: entry.proposals,
            hasSameIntent: ({ branch }) =>
              hasIntent(withoutPrefix(config, branch), intent),
            status: () => {
              const evidence = diagnoses.evidenceOf(entry);
              const summary = diagnoses.summaryOf(entry, evidence);
              return { summary, argoCdUnread: evidence.argoCdUnread };
            },
            componentsOf: manifest =>
              context.profile
                .traits?.(manifest, context)
                .components.map(({ id }) => id) ?? [],
            waitFor,
            inWaves: waveSize !== undefined,
          });
    planned.push(item);
    if (item.outcome === 'changed') {
      pending.push({ item, found, draft });
    }
    await yieldTurn();
  }

  const makers = await Promise.all(
    uniq(pending.map(({ item }) => item.ref.target)).map(id =>
      prepareBatch(
        registry.target(id),
        heads.get(id),
        pending.filter(({ item }) => item.ref.target === id),
        claims,
      ),
    ),
  );
  const { items, findings } = planWave(planned, change);
  const digests = digestsOf(items);
  // A request that is refused anyway keeps its own reasons.
  if (!hasErrors(findings) && !matchesPreview(digests, change.previewDigest)) {
    findings.push(PREVIEW_OUTDATED);
  }
  const chosen = new Set(items.filter(({ outcome }) => outcome === 'changed'));
  const batches = await Promise.all(makers.map(make => make(chosen)));
  return {
    items,
    findings: items.length ? findings : [NOTHING_SELECTED],
    digests,
    batches: batches.filter(({ files }) => files.length > 0),
  };
}
