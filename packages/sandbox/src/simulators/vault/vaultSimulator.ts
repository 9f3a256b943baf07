import { Simulator } from '../../controller/Simulator';
import { startController } from '../../controller/startController';
import { KINDS } from '../../kubernetes/kinds';
import type { KubernetesClient } from '../../kubernetes/KubernetesClient';
import {
  type ExternalSecret,
  type PushSecret,
  reconcileExternalSecret,
  reconcilePushSecret,
} from './externalSecrets';
import { Vault } from './Vault';

export type VaultSimulator = Simulator & { vault: Vault };

/** Plays External Secrets, and the Vault behind it. */
export function vaultSimulator(options: {
  kubernetes: KubernetesClient;
  logDirectory: string;
}): VaultSimulator {
  const { kubernetes: client, logDirectory } = options;
  const vault = new Vault();
  const simulator = new Simulator('vault', logDirectory, (log, teardown) => {
    teardown.adopt(
      startController<ExternalSecret>({
        client,
        kind: KINDS.externalSecret,
        log,
        reconcile: (found, context) =>
          reconcileExternalSecret(found, vault, context),
      }),
    );
    teardown.adopt(
      startController<PushSecret>({
        client,
        kind: KINDS.pushSecret,
        log,
        reconcile: (found, context) =>
          reconcilePushSecret(found, vault, context),
      }),
    );
  });
  return Object.assign(simulator, { vault });
}
