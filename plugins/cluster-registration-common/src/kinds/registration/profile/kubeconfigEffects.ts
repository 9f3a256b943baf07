import type { Effect } from '../../../engine/profile/hooks/Decommissioning';
import { resolveSettings } from '../resolveSettings';
import type { RegistrationEnvironment } from '../types';
import type { Registered, Seen } from './deregistrationEffects';

export const KUBECONFIG = 'Kubeconfig';

/** Neither the operator nor the portal deletes the Secret that a kubeconfig is read from. */
export function kubeconfigEffects(
  registration: Registered,
  environment: RegistrationEnvironment | undefined,
  seen: Seen | undefined,
  inGit: boolean,
): Effect[] {
  const isKnown = inGit || Boolean(registration.status);
  if (!isKnown && !seen) {
    const text =
      'If its file named a Secret, or relied on the default one, that is not deleted.';
    return [{ subject: KUBECONFIG, text }];
  }
  // They differ while a change is on its way.
  const secrets = [
    seen?.spec.kubeconfigSecretRef,
    isKnown &&
      resolveSettings(registration, environment).kubeconfigSecret?.value,
  ].flatMap(secret => (secret ? [`${secret.namespace}/${secret.name}`] : []));
  const text = [...new Set(secrets)]
    .map(secret => `The Secret ${secret} is not deleted.`)
    .join(' ');
  const advice =
    'Delete it yourself once the cluster is deregistered, unless something else reads it.';
  return text ? [{ subject: KUBECONFIG, text: `${text} ${advice}` }] : [];
}
