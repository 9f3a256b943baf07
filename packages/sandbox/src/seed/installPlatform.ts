import {
  crdFromXrd,
  loadConfigurations,
} from '@cluster-registration/crossplane';
import { readFileSync } from 'node:fs';
import { inCheckout } from '../checkout';
import { installApis } from '../kubernetes/installApis';
import { installCrds } from '../kubernetes/installCrds';
import type { KubernetesClient } from '../kubernetes/KubernetesClient';
import { parseManifests, readManifests } from '../kubernetes/readManifests';
import { scaleOperator } from '../simulators/operator/scaleOperator';
import { readBridgeExample } from './bridgeExample';
import { readDatabaseExample } from './databaseExample';

const MANIFESTS = 'packages/sandbox/manifests';
// Of the others, and of the stores in these, the sandbox has versions of its own.
const EXAMPLES = [
  'provider-rbac.yaml',
  'owner-policy.yaml',
  'rancher/provider-config.yaml',
  'vault/operator-cluster.yaml',
  'vault/crossplane-cluster.yaml',
];

/** Sets up what a platform team would: the APIs, namespaces, defaults, and the RBAC that we ship. */
export async function installPlatform(client: KubernetesClient): Promise<void> {
  const configurations = loadConfigurations();
  await installCrds(client, [
    ...readManifests(inCheckout(MANIFESTS, 'crds')),
    ...configurations.map(({ xrd }) => crdFromXrd(xrd)),
  ]);
  for (const manifest of [
    ...configurations.flatMap(({ xrd, composition }) => [xrd, composition]),
    ...readManifests(inCheckout(MANIFESTS, 'platform')),
    ...EXAMPLES.flatMap(file =>
      parseManifests(
        readFileSync(inCheckout('examples/crossplane', file), 'utf8'),
        file,
      ),
    ).filter(({ kind }) => kind !== 'ClusterSecretStore'),
    ...readManifests(inCheckout('examples/rbac')),
    ...readBridgeExample('portal-rbac.yaml'),
    ...readBridgeExample('store.yaml'),
  ]) {
    await client.apply(manifest);
  }
  await scaleOperator(client, 1);
  const database = readDatabaseExample();
  await installApis(client, [...database.manifests, database.composition]);
}
