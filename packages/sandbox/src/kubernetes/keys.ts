import type { Kind, ResourceRef } from './types';

export function kindKey({ apiVersion, kind }: Kind): string {
  return `${apiVersion} ${kind}`;
}

/** Names a resource, in maps and in logs. */
export function resourceKey(ref: ResourceRef): string {
  const { namespace = '', name } = ref.metadata;
  return `${kindKey(ref)} ${namespace}/${name}`;
}

export function parseResourceKey(key: string): ResourceRef {
  const [apiVersion, kind, path] = key.split(' ');
  const [namespace, name] = path.split('/');
  return {
    apiVersion,
    kind,
    metadata: { name, namespace: namespace || undefined },
  };
}
