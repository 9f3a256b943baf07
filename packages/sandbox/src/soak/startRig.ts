import { readFileSync, writeFileSync } from 'node:fs';
import { Teardown } from '../process/Teardown';
import { type Replica, startReplicas } from '../replicas/startReplicas';
import type { Sandbox } from '../Sandbox';
import { startSandbox } from '../startSandbox';
import { Saboteur } from './Saboteur';
import { startFaultProxy } from './startFaultProxy';

/** An empty sandbox with two replicas, which reach Gitea and the API server through proxies that can fail. */
export type Rig = {
  sandbox: Sandbox;
  replicas: Replica[];
  /** Idle until a soak starts them. */
  saboteurs: Saboteur[];
  /** The servers that died without being killed. */
  crashes: Error[];
  stop(): Promise<void>;
};

/** @param directory - for credentials, data and `logs/` */
export function startRig(directory: string): Promise<Rig> {
  return Teardown.onFailure(async teardown => {
    const crashes: Error[] = [];
    const onCrash = (error: Error): void => void crashes.push(error);
    const sandbox = teardown.adopt(
      await startSandbox({
        directory,
        onCrash,
        portal: false,
        seed: false,
      }),
    );
    const { environment, gitea, kubernetes, logDirectory } = sandbox;

    const saboteurs = [
      new Saboteur(
        'Gitea',
        (method, path) => method !== 'GET' && !path.includes('/file-contents'),
      ),
      new Saboteur('API server'),
    ];
    const git = teardown.adopt(await startFaultProxy(gitea.url, saboteurs[0]));
    const cluster = teardown.adopt(
      await startFaultProxy(kubernetes.url, saboteurs[1], {
        cert: readFileSync(kubernetes.caFile),
        key: readFileSync(kubernetes.caFile.replace(/crt$/, 'key')),
      }),
    );
    const { BACKEND_KUBECONFIG, DRY_RUN_KUBECONFIG } = environment;
    for (const file of [BACKEND_KUBECONFIG, DRY_RUN_KUBECONFIG]) {
      const direct = readFileSync(file, 'utf8');
      writeFileSync(file, direct.replace(kubernetes.url, cluster.url));
    }

    const { replicas } = teardown.adopt(
      await startReplicas(
        {
          ...environment,
          GITEA_URL: git.url,
          GITEA_HOST: new URL(git.url).host,
          KUBERNETES_URL: cluster.url,
        },
        { logDirectory, onCrash },
      ),
    );
    return { sandbox, replicas, saboteurs, crashes, stop: teardown.run };
  });
}
