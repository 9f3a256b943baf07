import {
  HELM,
  type Transformation,
  asApplied,
  formatResourceRef,
  parseResourceRef,
  readValues,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { compact } from '../../../compact';
import type { FileContent, FoundManifest } from './manifestsIn';
import type { ToolFiles } from './readToolFiles';

const TEMPLATED: Transformation['unknown'] = [
  'metadata.labels',
  'metadata.annotations',
  'spec',
].map(path => ({ path, cause: HELM.cause }));

function applyTo(
  found: FoundManifest,
  path: string,
  { kustomizations }: ToolFiles,
): FoundManifest {
  const { ref, manifest: source, inferredFrom, isTemplate } = found;
  if (isTemplate) {
    return { ...found, transformed: { source, unknown: TEMPLATED } };
  }
  if (inferredFrom === 'path') {
    return found;
  }
  const applied = asApplied(
    source,
    kustomizations.build(path, source),
    kustomizations.isInChart(path),
  );
  if (!applied.transformed) {
    return found;
  }
  const { name, namespace = ref.namespace } = applied.manifest.metadata;
  const built = parseResourceRef(
    formatResourceRef({ ...ref, name, namespace: ref.namespace && namespace }),
  );
  return { ...found, ...compact({ ref: built ?? ref, ...applied }) };
}

/** A file's resources as Kustomize and the other tools hand them to the cluster. */
export function applyTools(
  path: string,
  { manifests, fault }: FileContent,
  tools: ToolFiles,
): FileContent {
  if (!tools.patches.has(path)) {
    return {
      manifests: manifests.map(found => applyTo(found, path, tools)),
      fault,
    };
  }
  // A patch is no resource, and need not name one.
  const text = fault && tools.kustomizations.texts.get(path);
  return { manifests: [], fault: text && readValues(text) ? undefined : fault };
}
