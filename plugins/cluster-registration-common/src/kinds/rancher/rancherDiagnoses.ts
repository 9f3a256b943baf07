import { byReason, reported, underWay } from '../../engine/status/byReason';
import type { RancherReason } from './constants';

export const rancherDiagnoses = byReason<Exclude<RancherReason, 'Provisioned'>>(
  {
    Provisioning: underWay(
      'Rancher is creating the cluster. That can take up to half an hour.',
    ),
    Reprovisioning: underWay('Rancher is applying the latest change.'),
    EnvironmentMissing: reported(
      'owner',
      'The file names an environment that does not exist.',
      'Correct spec.environmentConfig, or ask the platform team.',
    ),
    PlacementMissing: reported(
      'platform',
      'The platform has not said where to build machines.',
      'Add the placement to the EnvironmentConfig.',
    ),
    CredentialsMissing: reported(
      'owner',
      'Your team’s access to Rancher is missing.',
      'Provide it. Everything else then goes on by itself.',
    ),
    ProvisioningFailed: reported(
      'owner',
      'Rancher could not create or change the cluster.',
      'If the name already exists there, choose another. Otherwise ask the platform team.',
    ),
  },
);
