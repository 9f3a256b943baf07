import { createInterface } from 'node:readline';
import { json } from 'node:stream/consumers';
import { ignoreNotFound, KubernetesError } from './KubernetesError';
import { refTo } from './kinds';
import { send, type SendOptions } from './send';
import type { Connection, Kind, Resource, ResourceRef } from './types';

export type ApplyOptions = {
  fieldManager?: string;
  /** Takes fields over from other managers. On by default. */
  force?: boolean;
  dryRun?: boolean;
};

export type WatchEvent<T> = {
  type: 'ADDED' | 'MODIFIED' | 'DELETED' | 'BOOKMARK';
  object: T;
};

type Served = { name: string; kind: string; namespaced: boolean };

/** Reads and writes resources of any kind as plain JSON. Refusals throw a KubernetesError. */
export class KubernetesClient {
  private readonly served = new Map<string, Served>();

  constructor(readonly connection: Connection) {}

  /** For whatever the other methods do not cover. */
  async request<T>(path: string, options?: SendOptions): Promise<T> {
    return (await json(await send(this.connection, path, options))) as T;
  }

  /** The resource, or undefined if it does not exist. */
  async get<T = Resource>(ref: ResourceRef): Promise<T | undefined> {
    return this.request<T>(await this.pathOf(ref)).catch(ignoreNotFound);
  }

  async list<T = Resource>(kind: Kind, namespace?: string): Promise<T[]> {
    return (await this.snapshot<T>(kind, namespace)).items;
  }

  /** A list, with the version from which a watch continues it. */
  async snapshot<T = Resource>(
    { apiVersion, kind }: Kind,
    namespace?: string,
  ): Promise<{ items: T[]; resourceVersion: string }> {
    const list = await this.request<{
      items: T[];
      metadata: { resourceVersion: string };
    }>(await this.collectionPath({ apiVersion, kind }, namespace));
    return {
      // Lists of built-in kinds leave the kind out of their items.
      items: list.items.map(item => ({ apiVersion, kind, ...item })),
      resourceVersion: list.metadata.resourceVersion,
    };
  }

  async *watch<T = Resource>(
    kind: Kind,
    resourceVersion: string,
    signal: AbortSignal,
  ): AsyncGenerator<WatchEvent<T>> {
    const path = `${await this.collectionPath(kind)}?watch=true&resourceVersion=${resourceVersion}`;
    const input = await send(this.connection, path, { signal });
    try {
      for await (const line of createInterface({ input })) {
        const event = JSON.parse(line) as
          | WatchEvent<T>
          | { type: 'ERROR'; object: { code: number; message: string } };
        if (event.type === 'ERROR') {
          throw new KubernetesError(event.object.code, event.object.message);
        }
        yield event;
      }
    } finally {
      input.destroy();
    }
  }

  /** Server-side apply, which refuses unknown fields. */
  async apply<T = Resource>(
    manifest: ResourceRef & Record<string, unknown>,
    { fieldManager = 'sandbox', force = true, dryRun }: ApplyOptions = {},
  ): Promise<T> {
    const query = new URLSearchParams({
      fieldManager,
      force: String(force),
      fieldValidation: 'Strict',
      ...(dryRun && { dryRun: 'All' }),
    });
    return this.request<T>(`${await this.pathOf(manifest)}?${query}`, {
      method: 'PATCH',
      contentType: 'application/apply-patch+yaml',
      body: manifest,
    });
  }

  /** A JSON merge patch: null removes a field, and a list is replaced whole. */
  async patch<T = Resource>(ref: ResourceRef, patch: object): Promise<T> {
    return this.mergePatch<T>(await this.pathOf(ref), patch);
  }

  /** A JSON merge patch of the status. */
  async patchStatus<T = Resource>(
    ref: ResourceRef,
    status: object,
  ): Promise<T> {
    return this.mergePatch<T>(`${await this.pathOf(ref)}/status`, { status });
  }

  /** Replaces the status. Fails with 409 if the resource changed since it was read. */
  async replaceStatus<T extends ResourceRef>(
    resource: T,
    status: object,
  ): Promise<T> {
    return this.request<T>(`${await this.pathOf(resource)}/status`, {
      method: 'PUT',
      body: { ...resource, status },
    });
  }

  /** Asks for deletion without waiting for finalizers. An absent resource is no error. */
  async delete(ref: ResourceRef): Promise<void> {
    const path = await this.pathOf(ref);
    await this.request(path, { method: 'DELETE' }).catch(ignoreNotFound);
  }

  /** The reference as the server reads it: with a namespace only if the kind has one. */
  async normalize(ref: ResourceRef): Promise<ResourceRef> {
    const { name, namespace = 'default' } = ref.metadata;
    const { namespaced } = await this.discover(ref);
    return refTo(ref, name, namespaced ? namespace : undefined);
  }

  private mergePatch<T>(path: string, body: object): Promise<T> {
    const contentType = 'application/merge-patch+json';
    return this.request<T>(path, { method: 'PATCH', contentType, body });
  }

  private async pathOf(ref: ResourceRef): Promise<string> {
    const { name, namespace = 'default' } = ref.metadata;
    const collection = await this.collectionPath(ref, namespace);
    return `${collection}/${encodeURIComponent(name)}`;
  }

  private async collectionPath(kind: Kind, namespace?: string) {
    const { name, namespaced } = await this.discover(kind);
    const scope =
      namespaced && namespace
        ? `/namespaces/${encodeURIComponent(namespace)}`
        : '';
    return `${groupPath(kind)}${scope}/${name}`;
  }

  private async discover({ apiVersion, kind }: Kind): Promise<Served> {
    const key = `${apiVersion}/${kind}`;
    const served =
      this.served.get(key) ??
      (
        await this.request<{ resources: Served[] }>(
          groupPath({ apiVersion, kind }),
        ).catch(ignoreNotFound)
      )?.resources.find(each => each.kind === kind && !each.name.includes('/'));
    if (!served) {
      throw new KubernetesError(
        404,
        `The API server does not serve ${kind} in ${apiVersion}.`,
      );
    }
    this.served.set(key, served);
    return served;
  }
}

function groupPath({ apiVersion }: Kind): string {
  return `${apiVersion.includes('/') ? '/apis' : '/api'}/${apiVersion}`;
}
