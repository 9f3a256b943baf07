import {
  type Finding,
  type PlannedChange,
  type ResourceRef,
  hasErrors,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { setImmediate as yieldTurn } from 'node:timers/promises';
import type { Target } from '../../registry/Target';
import type { ClaimCheck } from '../checks/ClaimCheck';
import { type TextFile, readTextFiles } from '../edits/readTextFiles';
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

/** Checks a target's changes against its sources, and tries them on its files as they were when it was made. */
export class BatchDraft {
  private readonly headCommit: string | undefined;
  private readonly checker: ChangeChecker;
  private readonly texts = new Map<string, TextFile>();
  private readonly checked: (Pending & { passed: string[] })[] = [];
  /** The outcome of the last round, which is mostly all there is. */
  private last: { items: PlannedChange[]; files: EditedFile[] } = {
    items: [],
    files: [],
  };

  constructor(
    private readonly target: Target,
    private readonly claims: ClaimCheck,
  ) {
    this.headCommit = target.repository.headCommit;
    this.checker = new ChangeChecker(target);
  }

  /** Refuses the items that fail, and passes over other targets'. */
  async check(round: Pending[]): Promise<void> {
    const { target, headCommit } = this;
    const pending = round.filter(
      ({ item }) => item.ref.target === target.config.id,
    );
    if (pending.length === 0) {
      return;
    }
    const [texts, reports] = await Promise.all([
      readTextFiles(
        { headCommit, host: target.repository.host },
        pending.map(({ found: { file, blob } }) => ({ path: file.path, blob })),
      ),
      Promise.all(
        pending.map(({ draft, found: { subject, context } }) =>
          this.checker.check(draft, subject, context.profile),
        ),
      ),
    ]);
    texts.forEach((text, path) => this.texts.set(path, text));
    const { files, problems } = await editFiles(pending, texts);
    this.last = { items: pending.map(({ item }) => item), files };
    for (const [index, each] of pending.entries()) {
      const problem = problems.get(each);
      addFindings(
        each.item,
        problem
          ? [problem]
          : (await this.claims.check(each.draft, reports[index])).findings,
      );
      this.checked.push({ ...each, passed: reports[index].passed });
      await yieldTurn();
    }
  }

  async make(chosen: Set<PlannedChange>): Promise<Batch> {
    const { last } = this;
    const edits = this.checked.filter(({ item }) => chosen.has(item));
    const isLastRound =
      edits.length === last.items.length &&
      last.items.every(item => chosen.has(item));
    return {
      target: this.target,
      refs: edits.map(({ item }) => item.ref),
      files: (isLastRound ? last : await editFiles(edits, this.texts)).files,
      passed: (edits[0]?.passed ?? []).filter(title =>
        edits.every(({ passed }) => passed.includes(title)),
      ),
    };
  }
}
