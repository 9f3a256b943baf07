import {
  type Finding,
  type PlannedChange,
  type ResourceRef,
  hasErrors,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { setImmediate as yieldTurn } from 'node:timers/promises';
import type { Target } from '../../registry/Target';
import type { ClaimCheck } from '../checks/ClaimCheck';
import { readTextFiles } from '../edits/readTextFiles';
import { ChangeChecker } from './ChangeChecker';
import { type Edit, type EditedFile, editFiles } from './editFiles';

/** One target's pull request. */
export type Batch = {
  target: Target;
  refs: ResourceRef[];
  files: EditedFile[];
  /** What was seen to hold for all of them. */
  passed: string[];
};

export type Pending = Edit & { item: PlannedChange };

function addFindings(item: PlannedChange, findings: Finding[]): void {
  item.findings.push(...findings);
  item.outcome = hasErrors(findings) ? 'refused' : item.outcome;
}

/**
 * Checks a target's changes against its sources, and tries them on its files.
 * Answers with a function that makes the batch of those that are chosen.
 */
export async function prepareBatch(
  target: Target,
  headCommit: string | undefined,
  pending: Pending[],
  claims: ClaimCheck,
): Promise<(chosen: Set<PlannedChange>) => Promise<Batch>> {
  const checker = new ChangeChecker(target);
  const [texts, reports] = await Promise.all([
    readTextFiles(
      { headCommit, host: target.repository.host },
      pending.map(({ found }) => found.file.path),
    ),
    Promise.all(
      pending.map(({ draft, found: { subject, context } }) =>
        checker.check(draft, subject, context.profile),
      ),
    ),
  ]);
  const all = await editFiles(pending, texts);
  for (const [index, each] of pending.entries()) {
    const problem = all.problems.get(each);
    addFindings(
      each.item,
      problem
        ? [problem]
        : (await claims.check(each.draft, reports[index])).findings,
    );
    await yieldTurn();
  }

  return async chosen => {
    const edits = pending.filter(({ item }) => chosen.has(item));
    const passed = reports
      .filter((_, index) => chosen.has(pending[index].item))
      .map(report => report.passed);
    return {
      target,
      refs: edits.map(({ item }) => item.ref),
      files: (edits.length === pending.length
        ? all
        : await editFiles(edits, texts)
      ).files,
      passed: (passed[0] ?? []).filter(title =>
        passed.every(titles => titles.includes(title)),
      ),
    };
  };
}
