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

/** The API server's path for listing a kind, in one namespace or in all. */
export function collectionPath(type: ResourceType, namespace?: string): string {
  const scope = namespace ? `/namespaces/${encodeURIComponent(namespace)}` : '';
  return `/${type.group ? 'apis' : 'api'}/${apiVersionOf(type)}${scope}/${type.plural}`;
}
