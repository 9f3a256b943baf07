import type { Manifest } from '../../engine/manifest/types';
import type { Effect } from '../../engine/profile/hooks/Decommissioning';
import type { ProfileContext } from '../../engine/profile/hooks/ProfileContext';
import { KUBECONFIG } from '../registration/decommission/kubeconfigEffects';
import { resolveSettings } from '../registration/settings/resolveSettings';
import { selectEnvironment } from '../registration/settings/selectEnvironment';
import { deliveredSecretName } from './deliveredSecretName';
import type { ClusterSpec } from './generated/types';
import { vaultEntryOf } from './vaultEntryOf';

/** What becomes of the kubeconfig that a Cluster delivers, and of its copy in Vault. */
export function deliveryEffects(
  resource: Manifest,
  { related }: ProfileContext,
  deletes: boolean,
): Effect[] {
  const { namespace, name } = resource.metadata;
  const spec = resource.spec as ClusterSpec;
  if (spec.source === 'ArgoCD') {
    return [];
  }
  if (!spec.source) {
    const text = 'If it was put into Vault by hand, it is still there.';
    return [{ subject: KUBECONFIG, text }];
  }
  const environment = related && selectEnvironment(spec, related);
  const { argocdNamespace } = resolveSettings(resource, environment);
  const secret = `Secret ${argocdNamespace.value}/${deliveredSecretName(resource)}`;
  const pushed = spec.source === 'Rancher';
  const entry = `entry ${pushed ? `rancher/${namespace}/${name}` : vaultEntryOf(resource, environment).entry} in Vault`;
  const text =
    (!deletes && `Neither the ${secret} nor the ${entry} is deleted.`) ||
    (pushed && `The ${secret} and the ${entry} are deleted.`) ||
    `The ${secret} is deleted. The ${entry} is not: delete it yourself, unless something else reads it.`;
  return [{ subject: KUBECONFIG, text }];
}
