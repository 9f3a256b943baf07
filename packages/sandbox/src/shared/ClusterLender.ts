import { once } from 'node:events';
import type { Socket } from 'node:net';
import { createInterface } from 'node:readline';
import {
  type Kubernetes,
  startKubernetes,
} from '../kubernetes/startKubernetes';
import { Teardown } from '../process/Teardown';
import { EtcdSnapshot } from './EtcdSnapshot';
import { type Preset, PRESETS } from './presets';

/** The lender's answer to the name of a preset. Each is one line. */
export type Loan =
  | Pick<Kubernetes, 'url' | 'caFile' | 'token' | 'kubeconfig'>
  | { error: string };

type PooledCluster = { kubernetes: Kubernetes; snapshot: EtcdSnapshot };

/** Lends each cluster to one suite at a time, until that suite's connection closes, and then undoes what it wrote. */
export class ClusterLender {
  /** Each resolves once it is restored, or to nothing if it could not be. */
  private readonly returned: Record<
    Preset,
    Promise<PooledCluster | undefined>[]
  > = { platform: [], kinds: [] };

  async serve(borrower: Socket): Promise<void> {
    const closed = new Promise(resolve => borrower.once('close', resolve));
    const answer = (loan: Loan) => borrower.write(`${JSON.stringify(loan)}\n`);
    // A borrower that dies resets the connection, which then closes.
    const lines = createInterface({ input: borrower }).on('error', () => {});
    try {
      const [preset] = (await once(lines, 'line')) as [Preset];
      const returned = this.returned[preset];
      const cluster = (await returned.shift()) ?? (await start(preset));
      const { url, caFile, token, kubeconfig } = cluster.kubernetes;
      answer({ url, caFile, token, kubeconfig });
      await closed;
      returned.push(restore(cluster));
    } catch (error) {
      answer({ error: String(error) });
    }
  }
}

function start(preset: Preset): Promise<PooledCluster> {
  return Teardown.onFailure(async teardown => {
    const kubernetes = teardown.adopt(
      await startKubernetes({ onCrash: error => console.error(error.message) }),
    );
    await PRESETS[preset](kubernetes.client);
    return {
      kubernetes,
      snapshot: await EtcdSnapshot.take(kubernetes.etcdUrl),
    };
  });
}

async function restore(
  cluster: PooledCluster,
): Promise<PooledCluster | undefined> {
  const { servers, stop } = cluster.kubernetes;
  const isUp = servers.etcd.pid && servers.apiServer.pid;
  if (isUp && (await cluster.snapshot.restore().catch(console.error))) {
    return cluster;
  }
  await stop();
  return undefined;
}
