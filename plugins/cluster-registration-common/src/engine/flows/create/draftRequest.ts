import type { JsonValue } from '@backstage/types';
import isEqual from 'lodash/isEqual';
import { checkAccess } from '../../access/checkAccess';
import { checkPrivileges } from '../../access/checkPrivileges';
import { privilegesOf } from '../../access/privilegesOf';
import type { TargetView } from '../../access/TargetView';
import { switchByName } from '../../components/switchByName';
import { formatPath } from '../../findings/fieldPath';
import type { Finding } from '../../findings/Finding';
import { errorAt, quote, suggest } from '../../findings/findings';
import { type ResourceRef, formatResourceRef } from '../../fleet/ResourceRef';
import type { Fleet } from '../../fleet/types';
import type { CreateRequest } from '../../generated/requests';
import {
  DESCRIPTION_ANNOTATION,
  OWNER_ANNOTATION,
} from '../../manifest/annotations';
import { checkName } from '../../manifest/checkMetadata';
import { checkNumbers } from '../../manifest/checkNumbers';
import { checkScalars } from '../../manifest/checkScalars';
import { applyMergePatch } from '../../manifest/json';
import { checkOwnedKeys } from '../../manifest/ownedKeys';
import { OWNER_PATH, normalizeOwner } from '../../manifest/owner';
import type { Manifest } from '../../manifest/types';
import { isWellFormed } from '../../manifest/wellFormed';
import { writeYaml } from '../../manifest/writeYaml';
import { withFieldDefaults } from '../../profile/declared/fieldDefaults';
import { describeManifest } from '../../profile/describeManifest';
import type { ProfileContext } from '../../profile/hooks/ProfileContext';
import type { Profile } from '../../profile/Profile';
import {
  hasRightShape,
  validateManifest,
} from '../../profile/validateManifest';
import { mergeOverPreset } from '../../schema/mergeOverPreset';
import { checkNewPlaceholders, keepText } from '../../transformed/keepText';
import { SKIP_MARKER, checkMarkers } from '../../transformed/markers';
import { buildManifest } from './buildManifest';
import { checkFilePath, filePathOf } from './filePathOf';
import { resolveOwnership } from './resolveOwnership';
import type { Draft } from './types';

export type DraftContext = ProfileContext & {
  profile: Profile;
  target: TargetView;
  /** Set by a flow that has keys of its own in a resource's metadata. */
  writer?: 'decommissioning';
};

type RequestContext = DraftContext & {
  /** With it, a rerun of a request that is in Git skips the privilege checks. */
  fleet?: Fleet;
  /** The request takes over something that runs, and must say just what it has. */
  running?: boolean;
};

export function checkText(value: JsonValue | undefined): Finding[] {
  return checkScalars(value, (scalar, segments) => {
    const text = String(scalar);
    const problem =
      (text.includes(SKIP_MARKER) &&
        `"${SKIP_MARKER}" would make Argo CD ignore the whole file.`) ||
      (!isWellFormed(text) && 'The text holds a broken character.');
    return problem
      ? [errorAt(formatPath(segments), 'unsafe-text', problem, 'Remove it.')]
      : [];
  });
}

function checkPreset(request: CreateRequest, profile: Profile): Finding[] {
  const known = profile.presets.map(preset => preset.id);
  return !request.preset || known.includes(request.preset)
    ? []
    : [
        errorAt(
          'preset',
          'unknown-preset',
          `There is no preset ${quote(request.preset)}.`,
          suggest(request.preset, known),
        ),
      ];
}

function checkOwnerAnnotation(
  request: CreateRequest,
  owner: string,
): Finding[] {
  const annotated = request.annotations?.[OWNER_ANNOTATION];
  return annotated === undefined || normalizeOwner(String(annotated)) === owner
    ? []
    : [
        errorAt(
          OWNER_PATH,
          'invalid-value',
          `The annotation names ${quote(annotated)}, but the owner is ${quote(owner)}.`,
          'Leave the annotation out.',
        ),
      ];
}

/** Whether the file that is merged, or else proposed, is the very one asked for. */
function isInGit(
  asked: Manifest,
  ref: ResourceRef,
  profile: Profile,
  fleet: Fleet | undefined,
): boolean {
  const own = fleet
    ?.claimants(ref)
    .find(entry => formatResourceRef(entry.ref) === formatResourceRef(ref));
  const written = (own?.merged ?? own?.proposals[0])?.manifest;
  return written ? isEqual(buildManifest(written, profile), asked) : false;
}

/**
 * Turns a request into the file that it asks for, and checks all that can be
 * checked without looking at the fleet. A wrong request still gets its file,
 * so that a form can show it.
 */
export function draftRequest(
  request: CreateRequest,
  context: RequestContext,
): Draft {
  const { target, related, fleet, running } = context;
  const profile = context.profile.byTarget?.[target.id] ?? context.profile;
  const { name, description } = request;
  const { owner, namespace, ...ownership } = resolveOwnership(
    request,
    target.grants,
    profile.type,
  );
  const preset = profile.presets.find(({ id }) => id === request.preset);
  const labels = applyMergePatch(preset?.labels ?? {}, request.labels ?? {});
  const annotations = {
    ...applyMergePatch(preset?.annotations ?? {}, request.annotations ?? {}),
    [OWNER_ANNOTATION]: owner,
    ...(description && { [DESCRIPTION_ANNOTATION]: description }),
  };
  const given = {
    metadata: { name, namespace, labels, annotations },
    spec: mergeOverPreset(
      preset?.spec ?? {},
      request.spec ?? {},
      profile.schema.properties?.spec,
    ),
  };
  const switched = switchByName(
    profile,
    given,
    request.components,
    profile.inherited?.(given, { related }),
  );
  const asked = buildManifest(
    withFieldDefaults(switched.manifest as Manifest, profile),
    profile,
  );
  const expanded = buildManifest(
    keepText(profile.expand?.(asked, { related }) ?? asked),
    profile,
  );

  const ref = { target: target.id, profile: profile.id, namespace, name };
  // A new name becomes a file's and a branch's too, so it is held to the strictest form.
  const badName = checkName('name', name);
  const isRerun = !badName.length && isInGit(expanded, ref, profile, fleet);
  const manifest =
    profile.complete && !badName.length && !isRerun && !running
      ? buildManifest(profile.complete(expanded), profile)
      : expanded;
  const findings = [
    ...checkPreset(request, profile),
    ...switched.findings,
    ...ownership.findings,
    ...checkAccess(owner, profile, target),
    ...checkOwnerAnnotation(request, owner),
    ...badName,
    ...(isRerun ? [] : checkFilePath(target.pathTemplate, profile, manifest)),
    ...validateManifest(manifest, profile, {
      related,
      previous: 'none',
    }).filter(finding => !badName.length || finding.path !== 'metadata.name'),
    ...checkText(manifest),
    ...checkNewPlaceholders({}, manifest),
    ...checkMarkers(manifest),
    ...checkOwnedKeys(manifest),
    ...checkNumbers(manifest),
  ];
  const readable = hasRightShape(findings);
  const grant = target.grants.find(each => each.owner === owner);
  if (readable && grant && !isRerun) {
    // Whose a Secret is goes by the name and the namespace, so a wrong one is reported once.
    const isPlaced = !badName.length && !ownership.findings.length;
    const used = privilegesOf(manifest, profile, { related }).filter(
      privilege => isPlaced || !('secret' in privilege),
    );
    findings.push(...checkPrivileges(used, grant, target, running));
  }
  return {
    ref,
    manifest,
    file: {
      path: filePathOf(ref, target.pathTemplate, profile, manifest),
      content: writeYaml(manifest),
    },
    findings,
    description: readable
      ? describeManifest(manifest, profile, { related })
      : undefined,
  };
}
