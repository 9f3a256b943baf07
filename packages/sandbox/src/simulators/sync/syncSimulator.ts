import { Simulator } from '../../controller/Simulator';
import { WorkQueue } from '../../controller/WorkQueue';
import type { GiteaClient } from '../../gitea/GiteaClient';
import { onPush } from '../../gitea/onPush';
import type { KubernetesClient } from '../../kubernetes/KubernetesClient';
import { ManifestSync } from './ManifestSync';

// For self-heal, and for a webhook that got lost, as when Gitea was killed.
const POLL_MS = 15_000;

/** Plays Argo CD and Flux. `git` must be allowed to add a webhook to the repository. */
export function syncSimulator(options: {
  git: GiteaClient;
  repo: string;
  kubernetes: KubernetesClient;
  /** True leaves all but Flux's folder to the real Argo CD. */
  argoCd?: boolean;
  logDirectory: string;
}): Simulator {
  const { git, repo, kubernetes, logDirectory } = options;
  // Outlives a restart, so that what left Git in the meantime is still pruned.
  const sync = new ManifestSync(
    git,
    repo,
    kubernetes,
    options.argoCd ? 'flux/' : '',
  );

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
