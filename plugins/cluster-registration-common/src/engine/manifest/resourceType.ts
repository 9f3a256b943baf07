import type { JsonObject } from '@backstage/types';
import { firstValueAt } from './fieldPatterns';
import type { ResourceType } from './types';

export function apiVersionOf({ group, version }: ResourceType): string {
  return group ? `${group}/${version}` : version;
}

/** Whether a document is of this kind, in whichever version. */
export function isOfKind(
  document: { apiVersion?: unknown; kind?: unknown },
  type: ResourceType,
): boolean {
  if (document.kind !== type.kind || typeof document.apiVersion !== 'string') {
    return false;
  }
  const [group, version] = document.apiVersion.split('/');
  return (version === undefined ? '' : group) === type.group;
}

/** Whether a resource of the right kind is among those that are served. */
export function isServed(document: JsonObject, type: ResourceType): boolean {
  const { sharedNamespace: shared, only = {} } = type;
  return (
    (!shared ||
      (firstValueAt(document, 'metadata.namespace') ?? shared) === shared) &&
    Object.entries(only).every(
      ([path, text]) => firstValueAt(document, path) === text,
    )
  );
}

/** The API server's path for listing a kind, in one namespace or in all. */
export function collectionPath(
  type: ResourceType,
  namespace = type.sharedNamespace,
): string {
  const scope = namespace ? `/namespaces/${encodeURIComponent(namespace)}` : '';
  return `/${type.group ? 'apis' : 'api'}/${apiVersionOf(type)}${scope}/${type.plural}`;
}
