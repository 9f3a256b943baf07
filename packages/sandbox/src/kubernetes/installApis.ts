import {
  type Xrd,
  crdsFromXrd,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { installCrds } from './installCrds';
import type { KubernetesClient } from './KubernetesClient';
import type { ResourceRef } from './types';

/** Applies manifests, CRDs first. For an XRD it also installs the CRDs, as Crossplane would. */
export async function installApis(
  client: KubernetesClient,
  manifests: ResourceRef[],
): Promise<void> {
  const ofKind = (wanted: string): ResourceRef[] =>
    manifests.filter(({ kind }) => kind === wanted);
  const crds = ofKind('CustomResourceDefinition');
  const xrds = ofKind('CompositeResourceDefinition') as unknown as Xrd[];
  await installCrds(client, [...crds, ...xrds.flatMap(crdsFromXrd)]);
  for (const manifest of manifests.filter(each => !crds.includes(each))) {
    await client.apply(manifest);
  }
}
