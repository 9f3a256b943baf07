import { toggledComponents } from '../../engine/components/labels';
import type { Finding } from '../../engine/findings/Finding';
import { errorAt, infoAt, warningAt } from '../../engine/findings/findings';
import type { Manifest } from '../../engine/manifest/types';
import type { ProfileContext } from '../../engine/profile/hooks/ProfileContext';
import type { Profile } from '../../engine/profile/Profile';
import { checkProvisioning } from '../rancher/checkProvisioning';
import { rancherEnvironment } from '../rancher/rancherEnvironment';
import { CILIUM_NEED } from '../registration/catalogue/registrationComponents';
import type { ClusterSpec } from './generated/types';

const LEFT_REGISTERED: Finding = warningAt(
  'spec.rancher.destroyOnDelete',
  'left-registered',
  'Removing the file would destroy the cluster, and leave it in Argo CD.',
  'Add Delete to spec.managementPolicies.',
);

/** These components configure a Cilium that they do not install, and the plugin cannot change later. */
function checkCilium(manifest: Manifest, registration: Profile): Finding[] {
  const spec = manifest.spec as ClusterSpec;
  const titles = toggledComponents(registration, manifest)
    .filter(({ needs }) => needs.includes(CILIUM_NEED))
    .map(({ title }) => title)
    .join(', ');
  if (!spec.rancher || !titles) {
    return [];
  }
  const path = 'spec.rancher.cni';
  return [
    spec.rancher.cni === 'cilium'
      ? infoAt(
          path,
          'cilium-features',
          `Cilium is installed with RKE2's defaults. Switch on its L2 announcements and Gateway API in Rancher for: ${titles}.`,
        )
      : errorAt(
          path,
          'cilium-missing',
          `These work only with Cilium as the network plugin: ${titles}.`,
          'Choose cilium, on RKE2, or switch them off.',
        ),
  ];
}

export function checkCluster(
  manifest: Manifest,
  context: ProfileContext,
  registration: Profile,
): Finding[] {
  const { rancher, managementPolicies } = manifest.spec as ClusterSpec;
  const environment = rancherEnvironment(manifest.spec, context);
  return [
    ...(rancher ? checkProvisioning(rancher, 'spec.rancher', environment) : []),
    ...(rancher?.destroyOnDelete && !managementPolicies?.includes('Delete')
      ? [LEFT_REGISTERED]
      : []),
    ...checkCilium(manifest, registration),
    ...(registration.check?.(manifest, context) ?? []),
  ];
}
