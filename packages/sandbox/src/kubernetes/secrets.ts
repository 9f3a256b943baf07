import { KINDS, refTo } from './kinds';
import type { KubernetesClient } from './KubernetesClient';
import type { Resource, ResourceRef } from './types';

type Owner = Pick<Resource, 'apiVersion' | 'kind' | 'metadata'>;

/** The Secret of that name in a resource's namespace. */
export function secretBeside({ metadata }: Owner, name: string): ResourceRef {
  return refTo(KINDS.secret, name, metadata.namespace);
}

export function valueIn(
  secret: Resource | undefined,
  key: string,
): string | undefined {
  const encoded = secret?.data?.[key];
  return typeof encoded === 'string'
    ? Buffer.from(encoded, 'base64').toString()
    : undefined;
}

export async function writeOwnedSecret(
  client: KubernetesClient,
  owner: Owner,
  name: string,
  stringData: Record<string, string>,
  more: Pick<Resource['metadata'], 'labels' | 'annotations'> = {},
): Promise<void> {
  const { apiVersion, kind, metadata } = owner;
  const ownerReferences = [
    {
      apiVersion,
      kind,
      name: metadata.name,
      uid: metadata.uid,
      controller: true,
    },
  ];
  const secret = secretBeside(owner, name);
  const owned = { ...secret.metadata, ...more, ownerReferences };
  await client.apply({ ...secret, metadata: owned, stringData });
}

/** What the garbage collector would do once the owner is gone. */
export async function deleteOwnedSecret(
  client: KubernetesClient,
  owner: Owner,
  name: string,
): Promise<void> {
  const secret = await client.get(secretBeside(owner, name));
  if (
    secret?.metadata.ownerReferences?.[0].uid === owner.metadata.uid &&
    secret
  ) {
    await client.delete(secret);
  }
}
