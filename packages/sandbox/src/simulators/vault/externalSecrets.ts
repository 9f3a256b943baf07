import { addFinalizer, removeFinalizer } from '../../controller/finalizers';
import type { ReconcileContext } from '../../controller/startController';
import { withConditions, writeStatus } from '../../controller/status';
import { KINDS, refTo } from '../../kubernetes/kinds';
import {
  deleteOwnedSecret,
  secretBeside,
  valueIn,
  writeOwnedSecret,
} from '../../kubernetes/secrets';
import type { Resource } from '../../kubernetes/types';
import type { Vault } from './Vault';

const FINALIZER = 'external-secrets.io/cleanup';
// Nothing announces a change in Vault, and nobody should wait minutes for one.
const REFRESH_MS = { failing: 500, synced: 5_000 };

type With<Spec> = Resource<Spec> & { spec: Spec };

export type ExternalSecret = With<{
  secretStoreRef: { name: string };
  target: {
    name: string;
    /** Its values are taken as they are: nothing runs Go templates here. */
    template?: {
      mergePolicy?: string;
      data?: Record<string, string>;
      metadata?: Pick<Resource['metadata'], 'labels' | 'annotations'>;
    };
  };
  data: { secretKey: string; remoteRef: { key: string; property: string } }[];
}>;

export type PushSecret = With<{
  deletionPolicy?: string;
  secretStoreRefs: { name: string }[];
  selector: { secret: { name: string } };
  data: {
    match: {
      secretKey: string;
      remoteRef: { remoteKey: string; property: string };
    };
  }[];
}>;

async function storeExists(
  name: string,
  { get }: ReconcileContext,
): Promise<boolean> {
  return Boolean(await get(refTo(KINDS.clusterSecretStore, name)));
}

async function report(
  resource: ExternalSecret | PushSecret,
  ready: { status: string; reason: string; message: string },
  { client, requeueAfter }: ReconcileContext,
  binding = resource.status?.binding,
): Promise<void> {
  await writeStatus(client, resource, {
    ...(binding && { binding }),
    conditions: withConditions(resource.status?.conditions, [
      { type: 'Ready', ...ready },
    ]),
  });
  requeueAfter(
    ready.status === 'True' ? REFRESH_MS.synced : REFRESH_MS.failing,
  );
}

/** Like the real one, it keeps the Secret when Vault has nothing, and does not say why it failed. */
export async function reconcileExternalSecret(
  found: ExternalSecret,
  vault: Vault,
  context: ReconcileContext,
): Promise<void> {
  const { client } = context;
  const { secretStoreRef, target, data } = found.spec;
  if (found.metadata.deletionTimestamp) {
    await deleteOwnedSecret(client, found, target.name);
    await removeFinalizer(client, found, FINALIZER);
    return;
  }
  const resource = await addFinalizer(client, found, FINALIZER);
  const values = data.flatMap(({ secretKey, remoteRef }) => {
    const value = vault.read(remoteRef.key, remoteRef.property);
    return value === undefined ? [] : [[secretKey, value]];
  });
  if (
    !(await storeExists(secretStoreRef.name, context)) ||
    values.length < data.length
  ) {
    const message = 'could not get secret data from provider';
    await report(
      resource,
      { status: 'False', reason: 'SecretSyncedError', message },
      context,
    );
    return;
  }
  const { template = {} } = target;
  const merges = !template.data || template.mergePolicy === 'Merge';
  await writeOwnedSecret(
    client,
    resource,
    target.name,
    { ...(merges && Object.fromEntries(values)), ...template.data },
    template.metadata,
  );
  await report(
    resource,
    { status: 'True', reason: 'SecretSynced', message: 'secret synced' },
    context,
    { name: target.name },
  );
}

/** Returns why it could not, if so. */
async function push(
  resource: PushSecret,
  vault: Vault,
  context: ReconcileContext,
): Promise<string | undefined> {
  const {
    secretStoreRefs: [store],
    selector,
    data,
  } = resource.spec;
  const secret = await context.get(
    secretBeside(resource, selector.secret.name),
  );
  if (!secret) {
    return 'could not get source secret';
  }
  if (!(await storeExists(store.name, context))) {
    return `could not get ClusterSecretStore "${store.name}"`;
  }
  for (const { match } of data) {
    const value = valueIn(secret, match.secretKey);
    if (value === undefined) {
      return `secret key ${match.secretKey} does not exist`;
    }
    vault.write(match.remoteRef.remoteKey, match.remoteRef.property, value);
  }
  return undefined;
}

export async function reconcilePushSecret(
  found: PushSecret,
  vault: Vault,
  context: ReconcileContext,
): Promise<void> {
  const { client } = context;
  if (found.metadata.deletionTimestamp) {
    if (found.spec.deletionPolicy === 'Delete') {
      found.spec.data.forEach(({ match }) =>
        vault.entries.delete(match.remoteRef.remoteKey),
      );
    }
    await removeFinalizer(client, found, FINALIZER);
    return;
  }
  const resource = await addFinalizer(client, found, FINALIZER);
  const failure = await push(resource, vault, context);
  await report(
    resource,
    failure
      ? { status: 'False', reason: 'Errored', message: failure }
      : {
          status: 'True',
          reason: 'Synced',
          message: 'PushSecret synced successfully',
        },
    context,
  );
}
