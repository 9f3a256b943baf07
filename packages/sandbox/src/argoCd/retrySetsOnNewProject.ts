import type { Log } from '../controller/Simulator';
import { startController } from '../controller/startController';
import { KINDS } from '../kubernetes/kinds';
import type { KubernetesClient } from '../kubernetes/KubernetesClient';
import type { Resource } from '../kubernetes/types';
import type { Teardown } from '../process/Teardown';

/** A set that sees a new cluster before its project exists would wait three minutes to try again. */
export function retrySetsOnNewProject(
  client: KubernetesClient,
  log: Log,
  teardown: Teardown,
): void {
  const triedWith = new Map<string, string>();
  teardown.adopt(
    startController<Resource>({
      client,
      kind: KINDS.applicationSet,
      log,
      async reconcile(set, { list }) {
        const failed = set.status?.conditions?.some(
          ({ type, status }) => type === 'ErrorOccurred' && status === 'True',
        );
        if (!failed) {
          triedWith.delete(set.metadata.name);
          return;
        }
        const projects = (await list(KINDS.appProject))
          .map(({ metadata }) => metadata.uid)
          .join();
        if (triedWith.get(set.metadata.name) !== projects) {
          // Any change to an annotation will do. Argo CD's own for this can be lost, as an Application's can.
          const annotations = {
            'sandbox.example.org/retried': `${Date.now()}`,
          };
          await client.patch(set, { metadata: { annotations } });
          triedWith.set(set.metadata.name, projects);
        }
      },
    }),
  );
}
