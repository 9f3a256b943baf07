import type { JsonObject, JsonValue } from '@backstage/types';
import { type PathSegments, formatPath } from '../../findings/fieldPath';
import { applyMergePatch, isJsonObject, own } from '../../manifest/json';
import { COMPONENTS, PLATFORMS } from '../catalogue';

/** @public */
export type Difference = {
  path: string;
  before?: JsonValue;
  after?: JsonValue;
};

// The operator's own defaults: its CRD has none.
const DEFAULTS: JsonObject = {
  argocdNamespace: 'argocd',
  createDNS: false,
  preserveKubeconfigServer: false,
  releaseOnDelete: false,
  serverPort: 6443,
  serverSubdomain: 'api',
  skipReservation: false,
  useFQDNAsServer: false,
};

/** Each toggle's label as the ApplicationSets read it: under an umbrella, absent means on. */
function togglesInEffect(labels: JsonObject): JsonObject {
  const toggles: JsonObject = {
    'auto-project': String(labels['auto-project'] === 'true'),
  };
  for (const platform of PLATFORMS) {
    const umbrella = labels[platform.label] === 'true';
    toggles[platform.label] = String(umbrella);
    for (const { label, optIn } of COMPONENTS.filter(
      each => each.platform === platform.id,
    )) {
      toggles[label] = String(
        optIn
          ? labels[label] === 'true'
          : umbrella && labels[label] !== 'false',
      );
    }
  }
  return toggles;
}

function inEffect(spec: JsonObject): JsonObject {
  const labels = isJsonObject(spec.labels) ? spec.labels : {};
  const defaults = {
    ...DEFAULTS,
    ...(spec.kubeconfigSecretRef && {
      kubeconfigSecretRef: { key: 'kubeconfig' },
    }),
  };
  return {
    ...applyMergePatch(defaults as JsonObject, spec),
    labels: { ...labels, ...togglesInEffect(labels) },
  };
}

function differences(
  before: JsonValue | undefined,
  after: JsonValue | undefined,
  segments: PathSegments,
): Difference[] {
  const [old, next] = [before ?? {}, after ?? {}];
  if (isJsonObject(old) && isJsonObject(next)) {
    return [...new Set([...Object.keys(old), ...Object.keys(next)])].flatMap(
      key => differences(own(old, key), own(next, key), [...segments, key]),
    );
  }
  return JSON.stringify(before) === JSON.stringify(after)
    ? []
    : [{ path: formatPath(segments), before, after }];
}

/**
 * How the specs of two ClusterbookClusters differ in effect. Writing out a
 * value that already applies is no difference.
 *
 * @public
 */
export function compareClusterbookClusters(
  before: JsonObject,
  after: JsonObject,
): Difference[] {
  return differences(inEffect(before), inEffect(after), ['spec']);
}
