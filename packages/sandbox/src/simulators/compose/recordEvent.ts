import { createHash } from 'node:crypto';
import type { ReconcileContext } from '../../controller/startController';
import { refTo } from '../../kubernetes/kinds';
import type { Resource } from '../../kubernetes/types';

const EVENT = { apiVersion: 'v1', kind: 'Event' };

/** Counts an event that repeats. As in Kubernetes, one that cannot be written is lost. */
export async function recordEvent(
  {
    apiVersion,
    kind,
    metadata,
  }: Pick<Resource, 'apiVersion' | 'kind' | 'metadata'>,
  event: { type: 'Normal' | 'Warning'; reason: string; message: string },
  { client, log }: ReconcileContext,
): Promise<void> {
  const { name, namespace, uid } = metadata;
  const hash = createHash('sha256')
    .update(JSON.stringify([uid, event]))
    .digest('hex');
  const ref = refTo(EVENT, `${name}.${hash.slice(0, 16)}`, namespace);
  try {
    const earlier = await client.get<{ count: number }>(ref);
    await client.apply({
      ...ref,
      ...event,
      involvedObject: { apiVersion, kind, name, namespace, uid },
      count: (earlier?.count ?? 0) + 1,
      lastTimestamp: new Date().toISOString().replace(/\.\d+/, ''),
    });
  } catch (error) {
    log(`Cannot record an event: ${error}`);
  }
}
