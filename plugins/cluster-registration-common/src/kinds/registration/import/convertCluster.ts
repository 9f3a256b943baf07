import type { JsonObject } from '@backstage/types';
import unset from 'lodash/unset';
import { toggledComponents } from '../../../engine/components/labels';
import { formatPath, parsePath } from '../../../engine/findings/fieldPath';
import type { Finding } from '../../../engine/findings/Finding';
import { errorAt, hasErrors, infoAt } from '../../../engine/findings/findings';
import { buildManifest } from '../../../engine/flows/create/buildManifest';
import { OWNER_ANNOTATION } from '../../../engine/manifest/annotations';
import type { LiveResource, Manifest } from '../../../engine/manifest/types';
import type { Profile } from '../../../engine/profile/Profile';
import { validateManifest } from '../../../engine/profile/validateManifest';
import { REGISTRATION_OWNER_ANNOTATION } from '../constants';
import { renderClusterbookCluster } from '../operator/renderClusterbookCluster';
import { catalogueOf, registrationProfile } from '../registrationProfile';
import { selectEnvironment } from '../settings/selectEnvironment';
import type { ClusterbookClusterSpec } from '../types';
import { checkRaw, withoutNulls } from './checkRaw';
import { compareApplications } from './compareApplications';
import type { SecretMetadata } from './generated/requests';
import { notKept } from './notKept';
import { runningProfile } from './runningProfile';
import { withoutToolKeys } from './toolKeys';
import { toRegistrationSpec } from './toRegistrationSpec';
import type { ObservedSet } from './types';
import { withOlderKeys } from './withOlderKeys';
import { writtenSwitches } from './writtenSwitches';

type ConversionOptions = {
  /** The target's, if its catalogue is not the default. */
  profile?: Profile;
  namespace?: string;
  owner?: string;
  /** The EnvironmentConfigs, where they are known. */
  related?: LiveResource[];
  secrets?: readonly SecretMetadata[];
  /** Where Argo CD is read, and the cluster has a Secret of its own there. */
  sets?: readonly ObservedSet[];
};

type Conversion = {
  /** Absent when the resource is refused. */
  manifest?: Manifest;
  /** About the raw resource, whose fields they name. */
  findings: Finding[];
  /** What validating the registration finds. */
  validation: Finding[];
};

/** A label, an annotation or a setting, without which the rest still holds. */
function isDispensable({ severity, path }: Finding): boolean {
  const [root, field, key] = parsePath(path);
  return (
    severity === 'error' &&
    root === 'spec' &&
    ['labels', 'annotations', 'settings'].includes(String(field)) &&
    key !== undefined
  );
}

function onByDefault(
  raw: ClusterbookClusterSpec,
  manifest: Manifest,
  profile: Profile,
): Finding[] {
  const implied = toggledComponents(profile, manifest).filter(
    ({ label, values }) => raw.labels?.[label] !== values.on,
  );
  return implied.length
    ? [
        infoAt(
          'spec.labels',
          'on-by-default',
          `Under an enabled umbrella, a component is on unless its label is "false". So these become true: ${implied.map(({ id }) => id).join(', ')}.`,
        ),
      ]
    : [];
}

/**
 * Turns a ClusterbookCluster into the registration with the same effect, and
 * proves it by rendering that back. Each difference is an error until accepted.
 */
export function convertCluster(
  document: JsonObject,
  options: ConversionOptions = {},
): Conversion {
  const raw = withoutNulls(document);
  const refusals = checkRaw(raw);
  if (refusals.length > 0) {
    return { findings: refusals, validation: [] };
  }
  const { name, labels, annotations } = raw.metadata;
  const heldBy = annotations?.[REGISTRATION_OWNER_ANNOTATION];
  const { owner, related, namespace = heldBy?.split('/')[0] } = options;
  if (heldBy && heldBy !== `${namespace}/${name}`) {
    const refusal = errorAt(
      formatPath(['metadata', 'annotations', REGISTRATION_OWNER_ANNOTATION]),
      'name-taken',
      `It belongs to the registration ${heldBy}.`,
      'Import it into that namespace.',
    );
    return { findings: [refusal], validation: [] };
  }

  const profile = runningProfile(options.profile ?? registrationProfile);
  const catalogue = catalogueOf(profile);
  const environment = related && selectEnvironment({}, related);
  const spec = raw.spec as ClusterbookClusterSpec;
  const { secrets = [], sets } = options;
  const today = withOlderKeys(spec, secrets, sets, catalogue);
  const manifest = buildManifest(
    {
      metadata: {
        name,
        namespace,
        labels: withoutToolKeys(labels),
        annotations: {
          ...withoutToolKeys(annotations),
          ...(owner && { [OWNER_ANNOTATION]: owner }),
        },
      },
      spec: {
        ...toRegistrationSpec(today.spec, environment, catalogue),
        adopt: !heldBy,
      },
    },
    profile,
  );
  const validate = (): Finding[] =>
    validateManifest(manifest, profile, { related, previous: 'none' });

  // What the schema will not take is left out, and so shows up as a difference.
  let validation = validate();
  const dropped = validation.filter(isDispensable);
  if (dropped.length > 0) {
    dropped.forEach(({ path }) => unset(manifest, parsePath(path)));
    validation = validate();
  }
  if (hasErrors(validation)) {
    return { findings: [], validation };
  }
  const rendered = renderClusterbookCluster(manifest, environment, catalogue);
  if ('problem' in rendered) {
    return { findings: [], validation: [rendered.problem] };
  }
  return {
    manifest,
    findings: [
      ...notKept(today.spec, rendered.resource.spec, catalogue),
      ...today.findings,
      ...(sets
        ? compareApplications(
            sets,
            spec.labels ?? {},
            rendered.resource.spec.labels ?? {},
          )
        : []),
      ...onByDefault(today.spec, manifest, profile),
      ...writtenSwitches(today.spec, rendered.resource.spec, catalogue),
    ],
    validation,
  };
}
