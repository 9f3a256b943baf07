import type { JsonValue } from '@backstage/types';
import type { Finding } from '../findings/Finding';
import { type PathSegments, formatPath } from '../findings/fieldPath';
import { errorAt, quote, suggest } from '../findings/findings';
import {
  DESCRIPTION_ANNOTATION,
  OWNER_ANNOTATION,
} from '../manifest/annotations';
import { checkName } from '../manifest/checkMetadata';
import type { Manifest } from '../manifest/types';
import { writeYaml } from '../manifest/writeYaml';
import { checkAccess } from '../profile/declared/checkAccess';
import { withFieldDefaults } from '../profile/declared/fieldDefaults';
import { describeManifest } from '../profile/describeManifest';
import type { Privilege, Profile, ProfileContext } from '../profile/Profile';
import { hasRightShape, validateManifest } from '../profile/validateManifest';
import { applyDefaults } from '../schema/applyDefaults';
import { crossplaneFields } from '../schema/definition/crossplaneFields';
import { mergeOverPreset } from '../schema/mergeOverPreset';
import { buildManifest } from './buildManifest';
import { checkNumbers } from './checkNumbers';
import { checkPrivileges } from './checkPrivileges';
import { filePathOf } from './filePathOf';
import {
  OWNER_PATH,
  normalizeOwner,
  resolveOwnership,
} from './resolveOwnership';
import type { CreateRequest, Draft, TargetView } from './types';

export type DraftContext = ProfileContext & {
  profile: Profile;
  target: TargetView;
};

// Argo CD skips a file that holds this anywhere, even inside a value.
const SKIP_MARKER = '+argocd:skip-file-rendering';
// Half a character cannot be stored as UTF-8.
const LONE_SURROGATE = /\p{Surrogate}/u;

export function checkText(
  value: JsonValue | undefined,
  segments: PathSegments,
): Finding[] {
  if (typeof value === 'object' && value !== null) {
    return Object.entries(value).flatMap(([key, child]) => {
      const inside = [...segments, Array.isArray(value) ? Number(key) : key];
      return [...checkText(key, inside), ...checkText(child, inside)];
    });
  }
  const text = String(value);
  const problem =
    (text.includes(SKIP_MARKER) &&
      `"${SKIP_MARKER}" would make Argo CD ignore the whole file.`) ||
    (LONE_SURROGATE.test(text) && 'The text holds a broken character.');
  return problem
    ? [errorAt(formatPath(segments), 'unsafe-text', problem, 'Remove it.')]
    : [];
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

export function privilegesOf(
  manifest: Manifest,
  { profile, related }: DraftContext,
): Privilege[] {
  // Another Composition could do anything, with Crossplane's rights.
  const steering = crossplaneFields(profile.schema).filter(
    key =>
      key !== 'compositeDeletePolicy' && manifest.spec?.[key] !== undefined,
  );
  return [
    ...(profile.privileges?.(applyDefaults(manifest, profile.schema), {
      related,
    }) ?? []),
    ...steering.map(key => ({
      path: `spec.${key}`,
      power: 'choose how Crossplane composes this',
    })),
  ];
}

/**
 * Turns a request into the file that it asks for, and checks all that can be
 * checked without looking at the fleet. A wrong request still gets its file,
 * so that a form can show it.
 */
export function draftRequest(
  request: CreateRequest,
  context: DraftContext,
): Draft {
  const { target, related } = context;
  const profile = context.profile.byTarget?.[target.id] ?? context.profile;
  const { name, description } = request;
  const { owner, namespace, ...ownership } = resolveOwnership(
    request,
    target.grants,
    profile.type.namespaced,
  );
  const preset = profile.presets.find(({ id }) => id === request.preset);
  const annotations = {
    ...request.annotations,
    [OWNER_ANNOTATION]: owner,
    ...(description && { [DESCRIPTION_ANNOTATION]: description }),
  };
  const asked = buildManifest(
    withFieldDefaults(
      {
        metadata: { name, namespace, labels: request.labels, annotations },
        spec: mergeOverPreset(
          preset?.spec ?? {},
          request.spec ?? {},
          profile.schema.properties?.spec,
        ),
      },
      profile,
    ),
    profile,
  );
  const manifest = profile.expand
    ? buildManifest(profile.expand(asked, { related }), profile)
    : asked;

  const ref = { target: target.id, profile: profile.id, namespace, name };
  const path = filePathOf(ref, target.pathTemplate);
  // A new name becomes a file's and a branch's too, so it is held to the strictest form.
  const badName = checkName('name', name);
  const findings = [
    ...checkPreset(request, profile),
    ...ownership.findings,
    ...checkAccess(owner, profile, target),
    ...checkOwnerAnnotation(request, owner),
    ...badName,
    ...validateManifest(manifest, profile, {
      related,
      previous: 'none',
    }).filter(finding => !badName.length || finding.path !== 'metadata.name'),
    ...checkText(manifest, []),
    ...checkNumbers(manifest),
  ];
  const readable = hasRightShape(findings);
  const grant = target.grants.find(each => each.owner === owner);
  if (readable && grant) {
    findings.push(
      ...checkPrivileges(privilegesOf(manifest, context), grant, target),
    );
  }
  return {
    ref,
    manifest,
    file: { path, content: writeYaml(manifest) },
    findings,
    description: readable
      ? describeManifest(manifest, profile, { related })
      : undefined,
  };
}
