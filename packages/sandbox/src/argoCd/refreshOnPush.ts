import type { Log } from '../controller/Simulator';
import { WorkQueue } from '../controller/WorkQueue';
import type { GiteaClient } from '../gitea/GiteaClient';
import { onPush } from '../gitea/onPush';
import { KINDS } from '../kubernetes/kinds';
import type { KubernetesClient } from '../kubernetes/KubernetesClient';
import type { Teardown } from '../process/Teardown';
import { type Application, refresh } from './Application';

const LOOKS = 4;
const PAUSE_MS = 2_000;

type Fleet = { client: KubernetesClient; git: GiteaClient; repo: string };

/** Plays the webhook of argocd-server, which does not run. Argo CD's own poll takes up to three minutes. */
export async function refreshOnPush(
  { client, git, repo }: Fleet,
  log: Log,
  teardown: Teardown,
): Promise<void> {
  const queue: WorkQueue = new WorkQueue(
    async look => {
      const head = await git.headOf(repo);
      const behind = (await client.list<Application>(KINDS.application)).filter(
        ({ spec, status }) =>
          spec.source?.repoURL === git.cloneUrl(repo) &&
          status?.sync?.revision !== head,
      );
      await Promise.all(behind.map(each => refresh(client, each)));
      // A refresh that was under way takes the annotation off when it ends, without having seen this push.
      if (behind.length > 0 && Number(look) < LOOKS) {
        queue.addAfter(`${Number(look) + 1}`, PAUSE_MS * Number(look));
      }
    },
    (_, error) => log(String(error)),
  );
  teardown.adopt(queue);
  await onPush(git, repo, () => queue.add('1'), teardown);
}
