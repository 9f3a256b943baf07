import type { JsonObject } from '@backstage/types';
import {
  type ChangeDraft,
  type ChangeSubject,
  type Lookup,
  type Manifest,
  type Profile,
  fieldsOfPatch,
  isWithin,
  lookupsFor,
  parsePath,
  patchOfFields,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { attempt, cloneDeep, isEqual, isError, pick, unset } from 'lodash';
import pLimit from 'p-limit';
import { type Answer, memoizeReads } from '../../kubernetes/Sources';
import type { Target } from '../../registry/Target';
import { checkReferencesExist } from '../checks/checkReferencesExist';
import type { CheckResult } from '../checks/CheckResult';
import { type CheckReport, reportOf, runLookup } from '../checks/runChecks';
import { dryRun } from '../checks/dryRun';

const PARALLEL_CHECKS = 8;

/** Fields that we do not know stay in the file, and are not this change's to answer for. */
function knownPart({ manifest, findings }: ChangeDraft): Manifest {
  const known = cloneDeep(manifest);
  for (const { code, path } of findings) {
    if (code === 'unknown-field') {
      unset(known, [...parsePath(path)]);
    }
  }
  return known;
}

/** All of the manifest, as Git may be ahead of the cluster. */
function mergePatchOf(manifest: Manifest, patch: JsonObject): JsonObject {
  return patchOfFields([
    ...fieldsOfPatch(
      pick(manifest, 'spec', 'metadata.labels', 'metadata.annotations'),
    ),
    ...fieldsOfPatch(patch).filter(({ value }) => value === null),
  ]);
}

/**
 * Checks the changes of one request against a target's sources. Each read is made
 * once, and a source that failed is not waited for again.
 */
export class ChangeChecker {
  private readonly limit = pLimit(PARALLEL_CHECKS);
  private readonly failures = new Map<string, Answer>();
  private failedDryRun?: CheckResult;

  private readonly read = memoizeReads(async (read): Promise<Answer> => {
    const answer =
      this.failures.get(read.source) ?? (await this.target.sources.read(read));
    if (answer.outcome === 'failed') {
      this.failures.set(read.source, answer);
    }
    return answer;
  });

  constructor(private readonly target: Target) {}

  check(
    draft: ChangeDraft,
    subject: ChangeSubject,
    profile: Profile,
  ): Promise<CheckReport> {
    return this.limit(async () => {
      const results = await Promise.all([
        ...this.affectedLookups(draft, subject, profile).map(lookup =>
          runLookup(lookup, { read: this.read }),
        ),
        ...checkReferencesExist(draft, profile, this.target),
        this.dryRun(draft, subject, profile),
      ]);
      return reportOf(results, this.target);
    });
  }

  /** What the resource needed before is no reason to refuse an unrelated change. */
  private affectedLookups(
    draft: ChangeDraft,
    { manifest, live }: ChangeSubject,
    profile: Profile,
  ): Lookup[] {
    const related = this.target.cluster.related(profile.id);
    const status = typeof live === 'object' && live.status;
    const lookupsOf = (version: Manifest): Lookup[] =>
      lookupsFor(
        { ...draft, manifest: { ...version, ...(status && { status }) } },
        profile,
        { related },
      ).lookups;
    // The file may have been too wrong to say what it needs.
    const before = attempt(lookupsOf, manifest);
    return lookupsOf(draft.manifest).filter(
      ({ path, title, reads }) =>
        draft.changes.some(change => isWithin(change.path, path)) ||
        isError(before) ||
        !before.some(
          old =>
            old.path === path &&
            old.title === title &&
            isEqual(old.reads, reads),
        ),
    );
  }

  private async dryRun(
    draft: ChangeDraft,
    { live }: ChangeSubject,
    { type }: Profile,
  ): Promise<CheckResult> {
    const manifest = knownPart(draft);
    const result =
      this.failedDryRun ??
      (await dryRun(
        { ref: draft.ref, manifest },
        type,
        this.target.sources,
        typeof live === 'object'
          ? mergePatchOf(manifest, draft.patch)
          : undefined,
      ));
    if (result.outcome === 'failed') {
      this.failedDryRun = result;
    }
    return result;
  }
}
