import {
  type DoctorResult,
  compareXrd,
  passed,
  rancherEnvironment,
  warning,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { typeOf } from '../../kubernetes/resourceTypes';
import {
  DEFAULT_ENVIRONMENT,
  type DefaultEnvironment,
} from '../defaultEnvironment';
import type { Platform } from '../Platform';
import { EXAMPLES } from '../Requirement';

const OPENTOFU = 'opentofu.m.upbound.io/v1beta1';
const WORKSPACE = typeOf(OPENTOFU, 'Workspace');

function checkEnvironment({
  configs: related,
}: DefaultEnvironment): DoctorResult {
  const missing = rancherEnvironment(undefined, { related })?.missingPlacement;
  return missing?.length
    ? warning(
        `No EnvironmentConfig with the label ${DEFAULT_ENVIRONMENT} has ${missing.join(', ')} under rancher.vsphere, so requests with machine pools are refused.`,
        'Apply examples/crossplane/rancher/environment-config.yaml, with your own values.',
      )
    : passed('It says where to build machines.');
}

export const rancherPlatform: Platform = {
  optional: true,
  parts: [WORKSPACE],
  guarded: [WORKSPACE],
  checkEnvironment,
  compareXrd,
  requirements: () => [
    {
      needs: [
        { type: WORKSPACE },
        {
          type: typeOf(OPENTOFU, 'ClusterProviderConfig'),
          name: 'rancher-cluster',
        },
      ],
      outcome: 'failed',
      effect: 'nothing is built in Rancher',
      fix: `Apply provider.yaml and provider-config.yaml of ${EXAMPLES}/rancher.`,
    },
  ],
};
