import { setMaxListeners } from 'node:events';
import { Simulator } from '../../controller/Simulator';
import { type KindListener, watchKind } from '../../controller/watchKind';
import { WorkQueue } from '../../controller/WorkQueue';
import type { GiteaClient } from '../../gitea/GiteaClient';
import { onPush } from '../../gitea/onPush';
import { kindKey } from '../../kubernetes/keys';
import type { KubernetesClient } from '../../kubernetes/KubernetesClient';
import type { Kind } from '../../kubernetes/types';
import { ManifestSync } from './ManifestSync';

// For a webhook that got lost, as when Gitea was killed.
const POLL_MS = 15_000;
// Keeps a fight with another controller from taking all our time.
const HEAL_MS = 1_000;

/** Plays Argo CD and Flux. `git` must be allowed to add a webhook to the repository. */
export function syncSimulator(options: {
  git: GiteaClient;
  repo: string;
  kubernetes: KubernetesClient;
  /** True leaves all but Flux's folder to the real Argo CD. */
  argoCd?: boolean;
  logDirectory: string;
}): Simulator {
  const { git, repo, kubernetes, argoCd, logDirectory } = options;
  // Outlives a restart, so that what left Git in the meantime is still pruned.
  const sync = new ManifestSync(git, repo, kubernetes, argoCd ? 'flux/' : '');

  return new Simulator('sync', logDirectory, async (log, teardown) => {
    const stopped = new AbortController();
    setMaxListeners(Infinity, stopped.signal);
    const watches = new Map<string, Promise<void>>();
    const queue: WorkQueue = new WorkQueue(
      async () => {
        await sync.run(log).finally(() => sync.kinds.forEach(follow));
        queue.addAfter('poll', POLL_MS);
      },
      (_, error) => log(String(error)),
    );

    function healIf(drifted: boolean): void {
      if (drifted) {
        queue.addAfter('heal', HEAL_MS);
      }
    }

    function follow(kind: Kind): void {
      if (watches.has(kindKey(kind))) {
        return;
      }
      const listener: KindListener = {
        onList: all => healIf(sync.noticeAll(kind, all)),
        onChange: (live, gone) => healIf(sync.notice(live, gone)),
        onError: error => log(`Watching ${kind.kind}: ${error}`),
      };
      const watch = watchKind(kubernetes, kind, listener, stopped.signal);
      watches.set(kindKey(kind), watch);
    }

    teardown.add(async () => {
      stopped.abort();
      await queue.stop();
      await Promise.all(watches.values());
    });
    await onPush(git, repo, () => queue.add('poll'), teardown);
    queue.add('poll');
  });
}
