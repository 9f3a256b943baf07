import type { TargetConfig } from '../../config/readTargets';
import { isManifestPath } from '../manifestsIn';

function isKustomization(path: string): boolean {
  return /(?:^|\/)(?:kustomization\.ya?ml|Kustomization)$/.test(path);
}

/** Whether the index knows that this file exists. */
export function isIndexed(path: string, target: TargetConfig): boolean {
  return (
    isManifestPath(path, target) ||
    (path.startsWith(target.folder) && isKustomization(path))
  );
}

/** A kustomization is not parsed: it holds no resource, changes with each one, and grows with the fleet. */
export function isParsed(path: string, target: TargetConfig): boolean {
  return isManifestPath(path, target) && !isKustomization(path);
}
