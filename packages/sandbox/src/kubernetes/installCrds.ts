import { waitFor } from '../process/waitFor';
import type { KubernetesClient } from './KubernetesClient';
import type { Kind, Resource, ResourceRef } from './types';

type CrdSpec = {
  group: string;
  names: { kind: string };
  versions: { name: string; served: boolean }[];
};

/** Applies CustomResourceDefinitions, and returns their kinds once those can be used. */
export async function installCrds(
  client: KubernetesClient,
  crds: ResourceRef[],
): Promise<Kind[]> {
  const kinds = await Promise.all(
    crds.map(async crd => {
      const { spec } = await client.apply<Required<Resource<CrdSpec>>>(crd);
      return spec.versions
        .filter(version => version.served)
        .map(version => ({
          apiVersion: `${spec.group}/${version.name}`,
          kind: spec.names.kind,
        }));
    }),
  );
  await Promise.all(
    kinds
      .flat()
      .map(kind =>
        waitFor(`${kind.kind} to be served`, () => client.list(kind)),
      ),
  );
  return kinds.flat();
}
