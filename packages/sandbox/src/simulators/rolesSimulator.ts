import { isDeepStrictEqual } from 'node:util';
import { Simulator } from '../controller/Simulator';
import { startController } from '../controller/startController';
import type { KubernetesClient } from '../kubernetes/KubernetesClient';
import type { Resource } from '../kubernetes/types';

type ClusterRole = Resource & {
  rules?: object[];
  aggregationRule?: {
    clusterRoleSelectors: { matchLabels?: Record<string, string> }[];
  };
};

const kind = {
  apiVersion: 'rbac.authorization.k8s.io/v1',
  kind: 'ClusterRole',
};

/** Plays kube-controller-manager's aggregation of ClusterRoles. */
export function rolesSimulator(options: {
  kubernetes: KubernetesClient;
  logDirectory: string;
}): Simulator {
  const { kubernetes: client, logDirectory } = options;
  return new Simulator('roles', logDirectory, (log, teardown) => {
    teardown.adopt(
      startController<ClusterRole>({
        client,
        kind,
        log,
        async reconcile(role, { list }) {
          const selectors = role.aggregationRule?.clusterRoleSelectors;
          if (!selectors) {
            return;
          }
          const rules = (await list<ClusterRole>(kind))
            .filter(({ metadata: { labels } }) =>
              selectors.some(
                ({ matchLabels }) =>
                  matchLabels &&
                  Object.entries(matchLabels).every(
                    ([key, value]) => labels?.[key] === value,
                  ),
              ),
            )
            .flatMap(each => each.rules ?? []);
          if (!isDeepStrictEqual(rules, role.rules ?? [])) {
            await client.patch(role, { rules });
          }
        },
      }),
    );
  });
}
