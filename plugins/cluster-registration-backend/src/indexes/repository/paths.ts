import { isKustomization } from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import type { TargetConfig } from '../../config/readTargets';

const MANIFEST = /\.(?:ya?ml|json)$/;

/** Whether the index knows that this file exists. */
export function isIndexed(path: string, target: TargetConfig): boolean {
  return (
    path.startsWith(target.folder) &&
    (MANIFEST.test(path) || isKustomization(path) || isNamedLikeFolder(path))
  );
}

/** A link or a submodule of such a name may hide manifests. */
export function isNamedLikeFolder(path: string): boolean {
  return /(?:^|\/)[a-z0-9_-]+$/.test(path);
}

/** A kustomization is not parsed: it holds no resource, changes with each one, and grows with the fleet. */
export function isParsed(path: string, target: TargetConfig): boolean {
  return (
    path.startsWith(target.folder) &&
    MANIFEST.test(path) &&
    !isKustomization(path)
  );
}
