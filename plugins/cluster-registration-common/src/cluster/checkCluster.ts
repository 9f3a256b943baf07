import type { Finding } from '../findings/Finding';
import type { Manifest } from '../manifest/types';
import type { ProfileContext } from '../profile/Profile';
import { checkProvisioning } from '../rancher/checkProvisioning';
import { rancherEnvironment } from '../rancher/rancherEnvironment';
import { registrationProfile } from '../registration/profile/registrationProfile';
import { asRegistration } from './asRegistration';
import type { ClusterSpec } from './generated/types';

const LEFT_REGISTERED: Finding = {
  severity: 'warning',
  code: 'left-registered',
  path: 'spec.rancher.destroyOnDelete',
  message:
    'Removing the file would destroy the cluster, and leave it in Argo CD.',
  hint: 'Add Delete to spec.managementPolicies.',
};

export function checkCluster(
  manifest: Manifest,
  context: ProfileContext,
): Finding[] {
  const { rancher, managementPolicies } = manifest.spec as ClusterSpec;
  const environment = rancherEnvironment(manifest.spec, context);
  return [
    ...(rancher ? checkProvisioning(rancher, 'spec.rancher', environment) : []),
    ...(rancher?.destroyOnDelete && !managementPolicies?.includes('Delete')
      ? [LEFT_REGISTERED]
      : []),
    ...(registrationProfile.check?.(asRegistration(manifest), context) ?? []),
  ];
}
