import {
  type Manifest,
  type Profile,
  type ResourceRef,
  decodeText,
  formatResourceRef,
  isJsonObject,
  isOfKind,
  parseResourceRef,
  readYaml,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { escapeRegExp } from 'lodash';
import { compact } from '../compact';
import type { TargetConfig } from '../config/readTargets';

export type FoundManifest = { ref: ResourceRef; manifest: Manifest };

export function isManifestPath(path: string, target: TargetConfig): boolean {
  return path.startsWith(target.folder) && /\.(?:ya?ml|json)$/.test(path);
}

/** A file may leave its namespace to the tool that applies it. Its folder is then the best guess. */
function namespaceByPath(path: string, template: string): string {
  const [before, ...after] = template.split('{namespace}');
  const pattern = escapeRegExp(before).replace(/\\{\w+\\}/g, '[^/]+');
  const found = after.length ? path.match(`^${pattern}([a-z0-9-]+)/`) : null;
  return found?.[1] ?? 'default';
}

/** The resources of the served kinds in one file. Whatever else it holds is not ours to judge. */
export function manifestsIn(
  path: string,
  bytes: Uint8Array,
  target: TargetConfig,
  profiles: Profile[],
): FoundManifest[] {
  return readYaml(decodeText(bytes) ?? '').documents.flatMap(({ value }) => {
    const profile = profiles.find(({ type }) => isOfKind(value, type));
    const { name, namespace } = isJsonObject(value.metadata)
      ? value.metadata
      : ({} as Manifest['metadata']);
    if (!profile || typeof name !== 'string') {
      return [];
    }
    const ref = parseResourceRef(
      formatResourceRef({
        target: target.id,
        profile: profile.id,
        namespace: profile.type.namespaced
          ? String(namespace ?? namespaceByPath(path, target.pathTemplate))
          : undefined,
        name,
      }),
    );
    return ref ? [compact({ ref, manifest: value as Manifest })] : [];
  });
}
