import {
  type ChangeDraft,
  type Finding,
  type PlannedChange,
  type ResourceRef,
  draftFileChange,
  formatResourceRef,
  hasErrors,
  outlineChange,
  planChange,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { isEmpty } from 'lodash';
import { withoutPrefix } from '../../git/branchNames';
import type { Services } from '../../status/Services';
import { withImpactOfChange } from '../impact';
import { hasIntent } from './changeBranches';
import type { Found } from './findSubject';
import { type Change, checkStaysSelected } from './parseChange';

type Request = { change: Change; intent: string };

export function refused(ref: ResourceRef, problem: Finding): PlannedChange {
  const findings = [problem];
  return { ref, outcome: 'refused', changes: [], consequences: [], findings };
}

/** Nothing where more than the manifest decides what becomes of the resource. */
function outlineOf(
  { subject, context, entry, file, denial }: Found,
  { patch }: Change,
): ChangeDraft | undefined {
  if (denial || entry.proposals.length || file.transformed?.unknown?.length) {
    return undefined;
  }
  const outline = outlineChange(subject, patch, context);
  return hasErrors(outline.findings) ? undefined : outline;
}

/**
 * Says what a request does to one resource, from what the indexes hold. In waves, an outline
 * is enough for one that has the change already, and for one whose turn comes later. It also is
 * for a request without a patch, which only asks what is selected.
 */
export function planItem(
  found: Found,
  { change, intent }: Request,
  isLater: boolean,
  { registry, diagnoses }: Services<'registry' | 'diagnoses'>,
): { item: PlannedChange; draft: ChangeDraft } {
  const { patch, seen, waitFor, waveSize, filter, previewDigest } = change;
  const { subject, context, entry, file, denial } = found;
  const { ref } = subject;
  const outline =
    waveSize || isEmpty(patch) ? outlineOf(found, change) : undefined;
  if (outline?.changes.length && isLater) {
    const { changes, consequences, findings } = outline;
    return {
      item: { ref, outcome: 'later', changes, consequences, findings },
      draft: outline,
    };
  }

  const target = registry.target(ref.target);
  const { kustomizations } = target.repository.tools;
  const draft =
    outline?.changes.length === 0
      ? outline
      : withImpactOfChange(
          draftFileChange(subject, patch, context, file, kustomizations),
          entry.live,
          target,
          context.profile,
        );
  if (filter && waveSize) {
    checkStaysSelected(filter, draft);
  }
  if (denial && draft.changes.length > 0) {
    return { item: refused(ref, denial), draft };
  }
  // With a digest, one that was not shown stops the request, and is not just skipped.
  const unseen = previewDigest === undefined ? {} : undefined;
  const item = planChange(draft, {
    subject,
    patch,
    schema: context.profile.schema,
    seen: seen && (seen[formatResourceRef(ref)] ?? unseen),
    proposals: entry.proposals,
    hasSameIntent: ({ branch }) =>
      hasIntent(withoutPrefix(target.config, branch), intent),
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
  return { item, draft };
}
