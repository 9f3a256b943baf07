import type { Effect } from '../../../engine/profile/hooks/Decommissioning';
import type { ComposedRegistration } from './types';

export const KUBECONFIG = 'Kubeconfig';

/** Neither the operator nor the portal deletes the Secret that a kubeconfig is read from. */
export function kubeconfigEffects(
  { manifest, kubeconfigSecret, composed }: ComposedRegistration,
  inGit: boolean,
): Effect[] {
  const isKnown = inGit || Boolean(manifest.status);
  if (!isKnown && !composed) {
    const text =
      'If its file named a Secret, or relied on the default one, that is not deleted.';
    return [{ subject: KUBECONFIG, text }];
  }
  // They differ while a change is on its way.
  const secrets = [
    composed?.spec.kubeconfigSecretRef,
    isKnown && kubeconfigSecret?.value,
  ].flatMap(secret => (secret ? [`${secret.namespace}/${secret.name}`] : []));
  const text = [...new Set(secrets)]
    .map(secret => `The Secret ${secret} is not deleted.`)
    .join(' ');
  const advice =
    'Delete it yourself once the cluster is deregistered, unless something else reads it.';
  return text ? [{ subject: KUBECONFIG, text: `${text} ${advice}` }] : [];
}
