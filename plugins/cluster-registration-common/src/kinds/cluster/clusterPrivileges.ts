import { quote } from '../../engine/findings/findings';
import type { Manifest } from '../../engine/manifest/types';
import type { Privilege } from '../../engine/profile/hooks/Privilege';
import type { ProfileContext } from '../../engine/profile/hooks/ProfileContext';
import { registrationPrivileges } from '../registration/access/registrationPrivileges';
import {
  ENVIRONMENT_PATH,
  selectEnvironment,
} from '../registration/settings/selectEnvironment';
import type { ClusterSpec } from './generated/types';
import { importPathOf, keepsNamespacesApart } from './importPath';

function sharedVaultEntry(
  { metadata, spec }: Manifest,
  { related }: ProfileContext,
): Privilege[] {
  const { source, vault } = spec as ClusterSpec;
  const layout = importPathOf(related && selectEnvironment(spec, related));
  const entry = quote(vault?.entry ?? metadata.name);
  return source === 'Vault' && !keepsNamespacesApart(layout)
    ? [
        {
          path: ENVIRONMENT_PATH,
          power: `read the entry ${entry} from Vault, as the environment's kubeconfigs.importPath, ${quote(layout)}, does not keep the teams' kubeconfigs apart`,
        },
      ]
    : [];
}

export function clusterPrivileges(
  manifest: Manifest,
  context: ProfileContext,
  previous?: Manifest,
): Privilege[] {
  return [
    // The Secret that a Cluster delivers is its own by name, so it needs no grant.
    ...registrationPrivileges(manifest, context, previous).filter(
      ({ path }) => path !== 'spec.kubeconfigSecretRef',
    ),
    ...sharedVaultEntry(manifest, context),
  ];
}
