import type { Manifest } from '../../engine/manifest/types';
import type { Claim } from '../../engine/profile/hooks/Claim';
import type { ProfileContext } from '../../engine/profile/hooks/ProfileContext';
import { registrationClaims } from '../registration/operator/registrationClaims';
import { selectEnvironment } from '../registration/settings/selectEnvironment';
import { deliveredSecretName } from './deliveredSecretName';
import type { ClusterSpec } from './generated/types';
import { vaultEntryOf } from './vaultEntryOf';

/** Those of its registration, and the entry in Vault that it takes its kubeconfig from. */
export function clusterClaims(
  cluster: Manifest,
  context: ProfileContext,
): Claim[] {
  const spec = cluster.spec as ClusterSpec;

  const delivered = spec.source !== 'ArgoCD' && {
    kubeconfigSecretRef: { name: deliveredSecretName(cluster) },
  };
  const claims = registrationClaims(
    { ...cluster, spec: { ...cluster.spec, ...delivered } },
    context,
  );
  // A Cluster has no such field: the Secret is named after it, and all of it is written.
  const own = claims.map(claim =>
    claim.path === 'spec.kubeconfigSecretRef'
      ? {
          ...claim,
          part: undefined,
          path: 'metadata.name',
          hint: 'Choose another name.',
        }
      : claim,
  );
  if (spec.source !== 'Vault') {
    return own;
  }
  const environment = selectEnvironment(cluster.spec, context.related ?? []);
  const { store, entry, property } = vaultEntryOf(cluster, environment);
  return [
    ...own,
    {
      what: `the entry ${entry} of the store ${store}`,
      part: property,
      source: 'operatorCluster',
      path: 'spec.vault.entry',
      hint: 'Each cluster needs its own.',
    },
  ];
}
