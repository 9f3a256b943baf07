import type { JsonObject } from '@backstage/types';
import { draftChange } from './draftChange';
import type { ChangeDraft, ChangeSubject } from './types';
import type { Finding } from '../../findings/Finding';
import { errorAt, hasErrors } from '../../findings/findings';
import { checkKustomizedEdit } from '../../kustomize/checkBuilds';
import type { Kustomizations } from '../../kustomize/Kustomizations';
import { applyMergePatch } from '../../manifest/json';
import { checkFileStays } from '../create/filePathOf';
import type { DraftContext } from '../create/draftRequest';
import { findSecrets } from '../../profile/declared/findSecrets';
import { type Applied, asApplied, sourceOf } from '../../transformed/asApplied';
import { ENCRYPTED, isEncrypted } from '../../manifest/encrypted';
import { checkNewPlaceholders, keepText } from '../../transformed/keepText';
import { checkMarkers } from '../../transformed/markers';
import { placeholdersIn } from '../../transformed/placeholdersIn';
import { touchedBy, touching } from '../../manifest/touching';
import { withValuesFrom } from '../../transformed/withValuesFrom';

type AppliedFile = Applied & { path: string };

function checkUnknown(
  { path: file, transformed }: AppliedFile,
  { patch }: ChangeDraft,
): Finding[] {
  const { unknown = [], resolved } = transformed ?? {};
  const overwritten = unknown.filter(touchedBy(patch));
  if (overwritten.length > 0 || resolved) {
    return overwritten.map(({ path, cause }) =>
      errorAt(
        path,
        'transformed',
        `${cause}, so the portal cannot change it, nor a list that holds it.`,
        `Change the value where it comes from, or edit ${file} by hand.`,
      ),
    );
  }
  // What a change does, and what privileges it needs, can depend on any other field.
  return unknown
    .filter(({ path }) => !path.startsWith('metadata.annotations'))
    .map(({ path, cause }) =>
      errorAt(
        path,
        'transformed',
        `${cause}. Until the resource can be read in the cluster, its value is not known, and no change can be checked.`,
        `Wait for the sync, or edit ${file} by hand.`,
      ),
    );
}

/** An annotation can switch a tool's substitution on or off for the whole resource. */
function checkPlaceholders(
  file: AppliedFile,
  { patch }: ChangeDraft,
  kustomizations: Kustomizations,
): Finding[] {
  const { path, transformed } = file;
  const source = sourceOf(file);
  const inChart = kustomizations.isInChart(path);
  const built = asApplied(source, kustomizations.build(path, source), inChart);
  const isUnknown = touching(transformed?.unknown ?? []);
  const stillFilledIn = touching(
    placeholdersIn(applyMergePatch(built.manifest, patch), inChart),
  );
  return [
    ...checkNewPlaceholders(built.manifest, patch, inChart),
    ...placeholdersIn(built.manifest, inChart)
      .filter(field => isUnknown(field) && !stillFilledIn(field))
      .map(field =>
        errorAt(
          field.path,
          'transformed',
          `${field.cause}, and the change would switch that off.`,
          'Leave that label or annotation as it is.',
        ),
      ),
  ];
}

/**
 * Drafts a change of the resource as it is applied, and refuses it unless the
 * same edit of its file has just that effect.
 */
export function draftFileChange(
  subject: ChangeSubject,
  requested: JsonObject,
  context: DraftContext,
  file: AppliedFile,
  kustomizations: Kustomizations,
): ChangeDraft {
  const { path, manifest, transformed } = file;
  const source = sourceOf(file);
  const unknown = transformed?.unknown ?? [];
  // These are not in Git, and must not be taken for secrets that are.
  const secrets = unknown.filter(
    touching(findSecrets(manifest, context.profile)),
  );
  const draft = draftChange(
    { ...subject, manifest: withValuesFrom(manifest, secrets, {}) },
    keepText(requested, unknown),
    context,
  );
  const isUnknown = touching(unknown);
  if (
    draft.changes.length === 0 &&
    !draft.findings.some(each => each.path && isUnknown(each))
  ) {
    return draft;
  }

  const blockers = isEncrypted(source)
    ? [{ ...ENCRYPTED, file: path }]
    : checkUnknown(file, draft);
  if (hasErrors(blockers)) {
    // The others may be about a placeholder's text, and the old values may be secrets.
    const changes = draft.changes.filter(change => !isUnknown(change));
    return { ...draft, changes, consequences: [], findings: blockers };
  }
  return {
    ...draft,
    findings: [
      ...draft.findings,
      ...checkMarkers(draft.patch),
      ...checkFileStays(
        { ref: draft.ref, path, before: manifest, after: draft.manifest },
        context.target.pathTemplate,
        context.profile,
      ),
      ...checkPlaceholders(file, draft, kustomizations),
      ...checkKustomizedEdit(kustomizations, path, source, draft.patch),
    ],
  };
}
