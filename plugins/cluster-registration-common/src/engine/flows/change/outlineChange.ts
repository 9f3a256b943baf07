import type { JsonObject } from '@backstage/types';
import isEqual from 'lodash/isEqual';
import { switchByName } from '../../components/switchByName';
import { formatPath, isWithin, parsePath } from '../../findings/fieldPath';
import type { Finding } from '../../findings/Finding';
import { errorAt } from '../../findings/findings';
import { checkNumbers } from '../../manifest/checkNumbers';
import {
  type FieldChange,
  fieldsOfPatch,
  patchOfFields,
  valueAt,
} from '../../manifest/fields';
import { applyMergePatch, createMergePatch } from '../../manifest/json';
import { OWNER_PATH, normalizeOwner, ownerIn } from '../../manifest/owner';
import type { Manifest } from '../../manifest/types';
import { withoutSecrets } from '../../profile/declared/withoutSecrets';
import type { Profile } from '../../profile/Profile';
import { applyDefaults } from '../../schema/applyDefaults';
import type { DraftContext } from '../create/draftRequest';
import { effectivePatch } from './effectivePatch';
import { fieldSchema } from './fieldSchema';
import { byItem, fieldAt } from './itemFields';
import { resolveItems } from './resolveItems';
import type { ChangeDraft, ChangeSubject } from './types';

const CHANGEABLE = ['spec', 'metadata.labels', 'metadata.annotations'];

/** The fields that may be asked for, and why the others may not. */
function restrictPatch(
  patch: JsonObject,
  manifest: Manifest,
  profile: Profile,
): { patch: JsonObject; findings: Finding[] } {
  const findings: Finding[] = [];
  const fields = fieldsOfPatch(patch).flatMap(({ segments, value }) => {
    const path = formatPath(segments);
    const present = valueAt(manifest, segments);
    if (
      isEqual(value, present) ||
      (path === 'metadata' && isEqual(value, {}))
    ) {
      return [];
    }
    if (!CHANGEABLE.some(part => isWithin(path, part))) {
      findings.push(
        errorAt(
          path,
          'fixed-field',
          'A change cannot name this.',
          'Its paths start with components, spec, metadata.labels or metadata.annotations.',
        ),
      );
      return [];
    }
    // Removing a misspelt field would otherwise pass for "already so".
    const field = fieldSchema(profile.schema, segments);
    if (value === null && present === undefined && 'problem' in field) {
      findings.push(field.problem);
    }
    const owner =
      path === OWNER_PATH && typeof value === 'string' && normalizeOwner(value);
    if (owner && owner === ownerIn(manifest)) {
      return [];
    }
    return [{ segments, value: owner || value }];
  });
  return { patch: patchOfFields(fields), findings };
}

/** Taking a secret out of a file must not repeat it in the pull request. */
function withoutOldSecrets(
  changes: FieldChange[],
  before: Manifest,
  profile: Profile,
): FieldChange[] {
  const shown = applyDefaults(withoutSecrets(before, profile), profile.schema);
  return changes.map(change => ({
    ...change,
    from: fieldAt(shown, parsePath(change.path), profile.schema),
  }));
}

/** Says which fields a patch changes, and no more: neither whether that is valid or allowed, nor what follows. */
export function outlineChange(
  { ref, manifest: before }: ChangeSubject,
  requested: JsonObject,
  { profile: served, target, related }: DraftContext,
): ChangeDraft {
  const profile = served.byTarget?.[target.id] ?? served;
  const { components: switches, ...fields } = requested;
  const resolved = resolveItems(before, fields, profile.schema);
  const edited = applyMergePatch(before, resolved.patch) as Manifest;
  const switched = switchByName(
    profile,
    edited,
    switches,
    profile.inherited?.(edited, { related }),
  );
  const asked = switched.manifest as Manifest;
  const expanded = profile.expand?.(asked, { related }) ?? asked;
  const complete = profile.complete?.(expanded, before) ?? expanded;
  const restricted = restrictPatch(
    complete === edited ? resolved.patch : createMergePatch(before, complete),
    before,
    profile,
  );
  const { patch, changes } = effectivePatch(
    before,
    restricted.patch,
    profile.schema,
  );
  return {
    ref,
    manifest: applyMergePatch(before, patch) as Manifest,
    patch,
    changes: withoutOldSecrets(
      byItem(changes, requested, profile.schema),
      before,
      profile,
    ),
    findings: [
      ...resolved.findings,
      ...switched.findings,
      ...restricted.findings,
      // Once rounded, a number can pass for the one that is there already.
      ...checkNumbers(requested),
    ],
    consequences: [],
  };
}
