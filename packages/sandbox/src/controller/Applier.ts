import { omit } from 'lodash';
import { createHash } from 'node:crypto';
import { resourceKey } from '../kubernetes/keys';
import type {
  ApplyOptions,
  KubernetesClient,
} from '../kubernetes/KubernetesClient';
import type { Resource } from '../kubernetes/types';

/** Server-side apply, without the calls that are known to change nothing. Each costs as much as ten reads. */
export class Applier {
  private readonly outcomes = new Map<string, string>();

  constructor(private readonly client: KubernetesClient) {}

  /** @param live - the resource as it was just read */
  async apply(
    manifest: Resource,
    live: Resource | undefined,
    options: ApplyOptions,
  ): Promise<Resource> {
    const key = `${options.fieldManager} ${resourceKey(manifest)}`;
    if (live && this.outcomes.get(key) === fingerprint(manifest, live)) {
      return live;
    }
    const result = await this.client.apply(manifest, options);
    this.outcomes.set(key, fingerprint(manifest, result));
    return result;
  }
}

/** Leaves out what a write of the status changes. */
function fingerprint(manifest: Resource, live: Resource): string {
  const content = manifest.status
    ? live
    : omit(
        live,
        'status',
        'metadata.resourceVersion',
        'metadata.managedFields',
      );
  return createHash('sha256')
    .update(JSON.stringify([manifest, content]))
    .digest('base64');
}
