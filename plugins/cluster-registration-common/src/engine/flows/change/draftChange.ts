import type { JsonObject } from '@backstage/types';
import cloneDeep from 'lodash/cloneDeep';
import isEqual from 'lodash/isEqual';
import unset from 'lodash/unset';
import { checkAccess } from '../../access/checkAccess';
import { actingGrant } from '../../access/actingGrant';
import { checkPrivileges } from '../../access/checkPrivileges';
import { privilegesOf } from '../../access/privilegesOf';
import { switchByName } from '../../components/switchByName';
import {
  formatPath,
  isWithin,
  overlapping,
  parsePath,
} from '../../findings/fieldPath';
import type { Finding } from '../../findings/Finding';
import { errorAt, quote } from '../../findings/findings';
import { checkNumbers } from '../../manifest/checkNumbers';
import {
  type FieldChange,
  fieldsOfPatch,
  patchOfFields,
  valueAt,
} from '../../manifest/fields';
import { applyMergePatch, createMergePatch } from '../../manifest/json';
import { checkOwnedKeys } from '../../manifest/ownedKeys';
import { OWNER_PATH, normalizeOwner, ownerIn } from '../../manifest/owner';
import type { LiveResource, Manifest } from '../../manifest/types';
import { withoutSecrets } from '../../profile/declared/withoutSecrets';
import { describeManifest } from '../../profile/describeManifest';
import type { Profile } from '../../profile/Profile';
import {
  hasRightShape,
  validateManifest,
} from '../../profile/validateManifest';
import { applyDefaults } from '../../schema/applyDefaults';
import { checkStructure } from '../../schema/checkStructure';
import { type DraftContext, checkText } from '../create/draftRequest';
import { checkHandOver } from './checkHandOver';
import { consequencesOf } from './consequencesOf';
import { effectivePatch } from './effectivePatch';
import { fieldSchema } from './fieldSchema';
import { interruption } from './interruption';
import { byItem, fieldAt, withItemKeys } from './itemFields';
import { resolveItems } from './resolveItems';
import type { ChangeDraft, ChangeSubject } from './types';

const CHANGEABLE = ['spec', 'metadata.labels', 'metadata.annotations'];

/** The version against which the API server will validate the change. */
export function previousOf(
  { manifest, live }: ChangeSubject,
  profile: Profile,
): LiveResource {
  if (live === 'unknown') {
    return profile.assumeLive?.(manifest) ?? manifest;
  }
  return live === 'absent' ? manifest : live;
}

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

/** A file that a person wrote can have a field or a name that the portal would not give it. */
function tolerate(
  findings: Finding[],
  { manifest, patch }: Pick<ChangeDraft, 'manifest' | 'patch'>,
  requested: JsonObject,
  { schema }: Profile,
): Finding[] {
  const [isWritten, isRequested] = [patch, requested].map(each =>
    overlapping(fieldsOfPatch(each).map(({ segments }) => segments)),
  );
  // The patch holds a keyed list whole, though only some of its items were named.
  const isNamed = ({ code, path }: Finding): boolean =>
    isWritten(parsePath(path)) &&
    (code !== 'unknown-field' ||
      isRequested(withItemKeys(manifest, parsePath(path), schema)));
  return findings.map(finding => {
    if (finding.code === 'name-too-long') {
      return { ...finding, hint: 'A name cannot change, so leave this off.' };
    }
    const foreign = ['unknown-field', 'invalid-name', 'immutable'].includes(
      finding.code,
    );
    return foreign && !isNamed(finding)
      ? { ...finding, severity: 'warning', hint: 'It stays as it is.' }
      : finding;
  });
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

/** The manifest itself if its fields have the right types, and else what is left without the others. */
function wellTypedPartOf(
  manifest: Manifest,
  { schema }: Profile,
): Manifest | undefined {
  const faultsOf = (each: Manifest): Finding[] =>
    checkStructure(applyDefaults(each, schema), schema);
  const faults = faultsOf(manifest);
  if (hasRightShape(faults)) {
    return manifest;
  }
  const rest = cloneDeep(manifest);
  faults.forEach(({ path }) => unset(rest, [...parsePath(path)]));
  return hasRightShape(faultsOf(rest)) ? rest : undefined;
}

function refuseRequester({ ref, manifest }: ChangeSubject): Finding {
  const owner = ownerIn(manifest);
  return errorAt(
    OWNER_PATH,
    'not-allowed',
    `You may not change ${quote(ref.name)}.`,
    `Ask ${owner ? `its owner, ${owner}` : 'the platform team'}.`,
  );
}

/**
 * Applies a change's patch to a resource, and checks all that can be checked
 * without a server. The requester needs privileges only for what it introduces.
 *
 * @param context - its target's grants are those under which the requester may do this
 */
export function draftChange(
  subject: ChangeSubject,
  requested: JsonObject,
  context: DraftContext,
): ChangeDraft {
  const { target, related } = context;
  const profile = context.profile.byTarget?.[target.id] ?? context.profile;
  const { ref, manifest: before } = subject;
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
  const manifest = applyMergePatch(before, patch) as Manifest;
  const previous = previousOf(subject, profile);
  const grant = actingGrant(
    target.grants,
    { namespace: ref.namespace, owner: ownerIn(before) },
    subject.owners,
  );
  const handOver = checkHandOver(subject, manifest);
  const validation = validateManifest(manifest, profile, { related, previous });
  const findings = [
    // Who has handed it over may still learn that it is so.
    ...(grant || changes.length === 0 ? [] : [refuseRequester(subject)]),
    ...(grant ? checkAccess(grant.owner, profile, target) : []),
    ...resolved.findings,
    ...switched.findings,
    ...restricted.findings,
    ...handOver.findings,
    ...tolerate(validation, { manifest, patch }, requested, profile),
    ...checkText(patch),
    ...checkOwnedKeys(patch, context.writer),
    // Once rounded, a number can pass for the one that is there already.
    ...checkNumbers(requested),
  ];
  const draft = {
    ref,
    manifest,
    patch,
    changes: withoutOldSecrets(
      byItem(changes, requested, profile.schema),
      before,
      profile,
    ),
    findings,
    consequences: [],
  };
  if (
    !hasRightShape(validation) ||
    validation.some(({ path }) => path === 'apiVersion')
  ) {
    return draft;
  }

  const running = (each: Manifest): LiveResource =>
    applyDefaults(
      { ...each, ...(previous.status && { status: previous.status }) },
      profile.schema,
    );
  // A change can mend a file that is too wrong to be compared with.
  const wellTyped = wellTypedPartOf(before, profile);
  const introduced = privilegesOf(
    running(manifest),
    profile,
    { related },
    wellTyped && running(wellTyped),
  );
  findings.push(...(grant ? checkPrivileges(introduced, grant, target) : []));
  // What runs then is its last good version, if any.
  const base = wellTyped === before ? before : subject.live;
  const versions =
    typeof base === 'object' && changes.length > 0
      ? { before: running(base), after: running(manifest) }
      : undefined;
  const consequences = versions
    ? consequencesOf(versions, changes, profile, { related })
    : [];
  return {
    ...draft,
    versions,
    consequences: [
      ...(changes.length > 0 ? interruption(manifest) : []),
      ...handOver.consequences,
      ...consequences,
    ],
    description: describeManifest(running(manifest), profile, { related }),
  };
}
