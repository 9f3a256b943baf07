import type { JsonObject } from '@backstage/types';
import {
  type SourceDocument,
  errorAt,
  findSecrets,
  isJsonObject,
  topLevelFields,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { refusalError } from '../CliError';
import { findTemplate } from '../portal/findTemplate';
import type { Portal } from '../portal/Portal';

export type Requested = {
  document: SourceDocument;
  template: string;
  profile: string;
  spec: JsonObject;
};

/**
 * For a kind that only the portal knows, and so checks. A secret is refused
 * here, as a task would store it. Nothing, if no profile serves the kind.
 */
export async function readConfiguredManifest(
  document: SourceDocument,
  portal: Portal,
): Promise<Requested | undefined> {
  const { apiVersion, kind, metadata, spec } = document.value;
  const [, group, version] =
    /^([\w.-]+)\/(\w+)$/.exec(String(apiVersion)) ?? [];
  const found =
    group && /^\w+$/.test(String(kind)) && isJsonObject(metadata)
      ? await findTemplate(String(kind), group, portal)
      : undefined;
  if (!found) {
    return undefined;
  }
  const { template, profile } = found;
  const others = topLevelFields(document.value);
  const findings = [
    ...document.misreadings,
    ...findSecrets(document.value, { fields: profile.secrets }),
  ];
  if (version !== profile.version) {
    const message = `The portal writes this kind as ${group}/${profile.version}.`;
    findings.push(errorAt('apiVersion', 'unknown-version', message));
  }
  if (!isJsonObject(spec ?? {})) {
    findings.push(errorAt('spec', 'wrong-type', 'Must be a set of fields.'));
  }
  if (spec !== undefined) {
    const message = 'A request cannot carry a field beside spec.';
    findings.push(
      ...Object.keys(others).map(key => errorAt(key, 'unknown-field', message)),
    );
  }
  if (findings.length > 0) {
    throw refusalError(findings.map(document.locate));
  }
  return {
    document,
    template,
    profile: profile.id,
    spec: isJsonObject(spec) ? spec : others,
  };
}
