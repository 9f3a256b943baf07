import { loadConfigurations } from '@cluster-registration/crossplane';
import {
  type KubernetesClient,
  type ResourceRef,
  installCrds,
} from '@cluster-registration/sandbox';

const GROUP = 'apiextensions.crossplane.io';
const RBAC = 'rbac.authorization.k8s.io';

function schemalessCrd(kind: string, versions: string[]): ResourceRef {
  const plural = `${kind.toLowerCase()}s`;
  const openAPIV3Schema = {
    type: 'object',
    'x-kubernetes-preserve-unknown-fields': true,
  };
  const crd = {
    apiVersion: 'apiextensions.k8s.io/v1',
    kind: 'CustomResourceDefinition',
    metadata: { name: `${plural}.${GROUP}` },
    spec: {
      group: GROUP,
      scope: 'Cluster',
      names: { kind, plural },
      versions: versions.map((name, index) => ({
        name,
        served: true,
        storage: index === 0,
        schema: { openAPIV3Schema },
      })),
    },
  };
  return crd;
}

/** Their guide asks for this. Our own plugins need far less. */
const READ_EVERYTHING = [
  {
    apiVersion: `${RBAC}/v1`,
    kind: 'ClusterRole',
    metadata: { name: 'peer' },
    rules: [
      { apiGroups: ['*'], resources: ['*'], verbs: ['get', 'list', 'watch'] },
    ],
  },
  {
    apiVersion: `${RBAC}/v1`,
    kind: 'ClusterRoleBinding',
    metadata: { name: 'peer' },
    roleRef: { apiGroup: RBAC, kind: 'ClusterRole', name: 'peer' },
    subjects: [
      {
        kind: 'ServiceAccount',
        name: 'cluster-registration-proxy',
        namespace: 'backstage',
      },
    ],
  },
];

/** The ingestor finds XRs through XRDs and Compositions, so this gives our XRDs the status that Crossplane would. */
export async function preparePeerCluster(
  client: KubernetesClient,
): Promise<void> {
  await installCrds(client, [
    // The sandbox's own would drop the status.
    schemalessCrd('CompositeResourceDefinition', ['v1', 'v2']),
  ]);
  const apis = loadConfigurations().map(({ xrd, composition }) => {
    const compositeResourceType = composition.spec.compositeTypeRef;
    return { ...xrd, status: { controllers: { compositeResourceType } } };
  });
  for (const manifest of [...apis, ...READ_EVERYTHING]) {
    await client.apply(manifest);
  }
}
