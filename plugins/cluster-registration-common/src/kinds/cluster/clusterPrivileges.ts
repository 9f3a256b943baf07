import { quote } from '../../engine/findings/findings';
import type { Manifest } from '../../engine/manifest/types';
import type { Privilege } from '../../engine/profile/hooks/Privilege';
import type { ProfileContext } from '../../engine/profile/hooks/ProfileContext';
import {
  ENVIRONMENT_PATH,
  environmentOf,
} from '../registration/settings/selectEnvironment';
import type { ClusterSpec } from './generated/types';
import { vaultEntryOf } from './vaultEntryOf';

/** With a mere hyphen between them, `a` and `b-c` would give the entry of `a-b` and `c`. */
function keepsNamespacesApart(importPath: string): boolean {
  return importPath
    .split(/[^a-z0-9{}-]/)
    .some(part => part.includes('{namespace}') && !part.includes('{entry}'));
}

function sharedVaultEntry(
  cluster: Manifest,
  context: ProfileContext,
): Privilege[] {
  const { source, vault } = cluster.spec as ClusterSpec;
  const { importPath } = vaultEntryOf(cluster, environmentOf(cluster, context));
  const entry = quote(vault?.entry ?? cluster.metadata.name);
  return source === 'Vault' && !keepsNamespacesApart(importPath)
    ? [
        {
          path: ENVIRONMENT_PATH,
          power: `read the entry ${entry} from Vault, as the environment's kubeconfigs.importPath, ${quote(importPath)}, does not keep the teams' kubeconfigs apart`,
        },
      ]
    : [];
}

export function clusterPrivileges(
  manifest: Manifest,
  context: ProfileContext,
  ofRegistration: Privilege[],
): Privilege[] {
  return [
    // The Secret that a Cluster delivers is its own by name, so it needs no grant.
    ...ofRegistration.filter(({ path }) => path !== 'spec.kubeconfigSecretRef'),
    ...sharedVaultEntry(manifest, context),
  ];
}
