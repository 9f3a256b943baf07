import type { JsonObject } from '@backstage/types';
import cloneDeep from 'lodash/cloneDeep';
import unset from 'lodash/unset';
import { checkAccess } from '../../access/checkAccess';
import { actingGrant } from '../../access/actingGrant';
import { checkPrivileges } from '../../access/checkPrivileges';
import { privilegesOf } from '../../access/privilegesOf';
import { overlapping, parsePath } from '../../findings/fieldPath';
import type { Finding } from '../../findings/Finding';
import { errorAt, quote } from '../../findings/findings';
import { fieldsOfPatch } from '../../manifest/fields';
import { checkOwnedKeys } from '../../manifest/ownedKeys';
import { OWNER_PATH, ownerIn } from '../../manifest/owner';
import type { LiveResource, Manifest } from '../../manifest/types';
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
import { interruption } from './interruption';
import { withItemKeys } from './itemFields';
import { outlineChange } from './outlineChange';
import type { ChangeDraft, ChangeSubject } from './types';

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
  const outline = outlineChange(subject, requested, context);
  const { manifest, patch, changes } = outline;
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
    ...outline.findings,
    ...handOver.findings,
    ...tolerate(validation, { manifest, patch }, requested, profile),
    ...checkText(patch),
    ...checkOwnedKeys(patch, context.writer),
  ];
  const draft = { ...outline, findings };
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
