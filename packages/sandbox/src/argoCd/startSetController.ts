import { inCheckout } from '../checkout';
import { installApis } from '../kubernetes/installApis';
import { KINDS, refTo } from '../kubernetes/kinds';
import type { KubernetesClient } from '../kubernetes/KubernetesClient';
import { readManifests } from '../kubernetes/readManifests';
import { startKubernetes } from '../kubernetes/startKubernetes';
import { Teardown } from '../process/Teardown';
import { argoCdCrds } from './argoCdCrds';
import { ARGO_CD_NAMESPACE } from './argoCdRef';
import { argoCdServers } from './argoCdServers';

/**
 * The real ApplicationSet controller, alone with an API server. It connects to no cluster,
 * and nothing syncs, so a deleted Application stays for as long as it has a finalizer.
 */
export function startSetController(
  logDirectory: string,
): Promise<{ client: KubernetesClient; stop(): Promise<void> }> {
  return Teardown.onFailure(async teardown => {
    const { client } = teardown.adopt(await startKubernetes({ logDirectory }));
    await installApis(client, [
      ...argoCdCrds(),
      refTo(KINDS.namespace, ARGO_CD_NAMESPACE),
      ...readManifests(inCheckout('packages/sandbox/manifests/argocd/setup')),
    ]);
    const servers = await argoCdServers(
      client.connection,
      { logDirectory },
      teardown,
    );
    await teardown.adopt(servers.applicationSetController).start();
    return { client, stop: teardown.run };
  });
}
