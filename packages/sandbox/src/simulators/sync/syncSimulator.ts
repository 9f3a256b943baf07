import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { Simulator } from '../../controller/Simulator';
import { WorkQueue } from '../../controller/WorkQueue';
import type { GiteaClient } from '../../gitea/GiteaClient';
import type { KubernetesClient } from '../../kubernetes/KubernetesClient';
import { LOOPBACK } from '../../process/ports';
import type { Teardown } from '../../process/Teardown';
import { ManifestSync } from './ManifestSync';

// For self-heal, and for a webhook that got lost, as when Gitea was killed.
const POLL_MS = 15_000;

/** Plays Argo CD and Flux. `git` must be allowed to add a webhook to the repository. */
export function syncSimulator(options: {
  git: GiteaClient;
  repo: string;
  kubernetes: KubernetesClient;
  logDirectory: string;
}): Simulator {
  const { git, repo, kubernetes, logDirectory } = options;
  // Outlives a restart, so that what left Git in the meantime is still pruned.
  const sync = new ManifestSync(git, repo, kubernetes);

  return new Simulator('sync', logDirectory, async (log, teardown) => {
    const queue: WorkQueue = new WorkQueue(
      async () => {
        await sync.run(log);
        queue.addAfter(repo, POLL_MS);
      },
      (_, error) => log(String(error)),
    );
    teardown.adopt(queue);
    await onPush(git, repo, () => queue.add(repo), teardown);
    queue.add(repo);
  });
}

async function onPush(
  git: GiteaClient,
  repo: string,
  listener: () => void,
  teardown: Teardown,
): Promise<void> {
  const server = createServer((request, response) => {
    request.resume().on('end', () => response.end());
    listener();
  }).listen(0, LOOPBACK);
  await once(server, 'listening');
  teardown.add(() => server.close().closeAllConnections());

  const { port } = server.address() as AddressInfo;
  const hooks = `/repos/${repo}/hooks`;
  const { id } = await git.request<{ id: number }>('POST', hooks, {
    type: 'gitea',
    active: true,
    events: ['push'],
    branch_filter: 'main',
    config: { url: `http://${LOOPBACK}:${port}/`, content_type: 'json' },
  });
  // Gitea may be down by then, which must not stand in the way of stopping.
  teardown.add(() => git.request('DELETE', `${hooks}/${id}`).catch(() => {}));
}
