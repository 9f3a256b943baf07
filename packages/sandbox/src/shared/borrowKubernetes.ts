import { createConnection } from 'node:net';
import { createInterface } from 'node:readline';
import { KubernetesClient } from '../kubernetes/KubernetesClient';
import {
  type KubernetesApi,
  startKubernetes,
} from '../kubernetes/startKubernetes';
import { Teardown } from '../process/Teardown';
import type { Loan } from './ClusterLender';
import { type Preset, PRESETS } from './presets';

/**
 * A cluster that holds the preset and nothing else, and that nobody else uses
 * until `stop`. Under `npm test` it is an earlier suite's, if one is free.
 */
export function borrowKubernetes(preset: Preset): Promise<KubernetesApi> {
  return Teardown.onFailure(async teardown => {
    const lender = process.env.SANDBOX_LENDER;
    if (!lender) {
      const own = teardown.adopt(await startKubernetes());
      await PRESETS[preset](own.client);
      return own;
    }
    const socket = createConnection(lender);
    teardown.add(() => {
      socket.destroy();
    });
    socket.write(`${preset}\n`);
    const loan = await new Promise<Loan>((resolve, reject) => {
      createInterface({ input: socket })
        .once('line', line => resolve(JSON.parse(line)))
        .once('close', () => resolve({ error: 'The lender has ended.' }))
        .on('error', reject);
    });
    if ('error' in loan) {
      throw new Error(`Could not borrow a cluster. ${loan.error}`);
    }
    const { url, caFile, token } = loan;
    const client = new KubernetesClient({ url, caFile, token });
    return { ...loan, client, stop: teardown.run };
  });
}
