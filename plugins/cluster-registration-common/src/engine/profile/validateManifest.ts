import type { JsonObject } from '@backstage/types';
import { checkComponents } from '../components/checkComponents';
import type { Finding } from '../findings/Finding';
import { errorAt, quote, warningAt } from '../findings/findings';
import { apiVersionOf } from '../manifest/resourceType';
import type { LiveResource, Manifest } from '../manifest/types';
import { WRONG_SHAPE, admit } from '../schema/admit';
import { applyDefaults } from '../schema/applyDefaults';
import { checkStructure } from '../schema/checkStructure';
import { checkDeclarations } from './declared/checkDeclarations';
import { PLAIN_TEXT_SECRET, findSecrets } from './declared/findSecrets';
import type { ProfileContext } from './hooks/ProfileContext';
import type { Profile } from './Profile';

export type ValidationContext = ProfileContext & {
  /** The version that this one replaces: `none` for a new resource, `unknown` when nobody said. */
  previous: LiveResource | 'none' | 'unknown';
};

/** A fault in a profile's named code refuses one manifest, and spares the form, card or batch that holds it. */
function runCheck(
  { code }: Profile,
  check: () => Finding[] | undefined,
): Finding[] {
  try {
    return check() ?? [];
  } catch (error) {
    if (!code) {
      throw error;
    }
    const message = `A check in the code "${code}" failed: ${quote(String(error))}.`;
    return [errorAt('', 'check-failed', message, 'Tell the platform team.')];
  }
}

/** A problem that a running resource already has must not block other changes to it. */
function checkProfileRules(
  manifest: Manifest,
  metadata: Manifest['metadata'],
  profile: Profile,
  context: ValidationContext,
  old?: Manifest,
): Finding[] {
  const check = (version: Manifest, whole: JsonObject): Finding[] => [
    ...(profile.check?.(version, context) ?? []),
    // A kind with toggles checks them itself, as it knows what they inherit.
    ...(profile.components?.toggles ? [] : checkComponents(profile, whole)),
  ];
  const before = runCheck(profile, () => old && check(old, old));
  const isOld = (finding: Finding): boolean =>
    context.previous === 'unknown' ||
    before.some(
      ({ path, message }) =>
        path === finding.path && message === finding.message,
    );
  return check(manifest, { ...manifest, metadata }).map(finding =>
    finding.severity === 'error' && isOld(finding)
      ? { ...finding, severity: 'warning' }
      : finding,
  );
}

/** Whether code can rely on the types that the schema gives. */
export function hasRightShape(findings: Finding[]): boolean {
  return !findings.some(
    ({ code, path }) =>
      [...WRONG_SHAPE, PLAIN_TEXT_SECRET].includes(code) &&
      !path.startsWith('metadata.'),
  );
}

/**
 * Every check that needs no more than the manifest, its earlier version and
 * the profile. The form, the action and the CLI all validate here.
 */
export function validateManifest(
  document: JsonObject,
  profile: Profile,
  context: ValidationContext,
): Finding[] {
  // Any other finding could quote them.
  const secrets = findSecrets(document, profile);
  if (secrets.length > 0) {
    return secrets;
  }
  const apiVersion = apiVersionOf(profile.type);
  if (document.apiVersion !== apiVersion) {
    return [
      errorAt(
        'apiVersion',
        'unknown-version',
        `${quote(document.apiVersion)} is not a known version of ${profile.type.kind}.`,
        `Use ${apiVersion}.`,
      ),
    ];
  }

  const old =
    typeof context.previous === 'object'
      ? applyDefaults(context.previous, profile.schema)
      : undefined;
  const { findings, stored } = admit(document, profile, old);
  if (profile.componentsProblem) {
    const hint = 'Tell the platform team: clusterreg doctor says more.';
    findings.push(
      warningAt('', 'components-unread', profile.componentsProblem, hint),
    );
  }
  if (!hasRightShape(findings)) {
    return findings;
  }

  const comparable =
    old && hasRightShape(checkStructure(old, profile.schema)) ? old : undefined;
  const own = runCheck(profile, () =>
    checkProfileRules(
      stored,
      (document as Manifest).metadata,
      profile,
      context,
      comparable,
    ),
  );
  // The XRD has a rule for it too, which takes an unknown earlier version for none.
  const isRepeat = ({ code, path }: Finding): boolean =>
    code === 'rule' &&
    own.some(
      each =>
        each.code === 'component-retired' &&
        each.path === path &&
        (each.severity === 'error' || context.previous === 'unknown'),
    );
  return [
    ...findings.filter(each => !isRepeat(each)),
    ...checkDeclarations(
      document,
      { self: { ...stored, metadata: document.metadata }, oldSelf: comparable },
      profile,
    ),
    ...runCheck(profile, () =>
      profile.admit?.(
        { ...stored, metadata: (document as Manifest).metadata },
        comparable,
        context,
      ),
    ),
    ...own,
  ];
}
