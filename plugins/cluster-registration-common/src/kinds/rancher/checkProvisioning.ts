import sumBy from 'lodash/sumBy';
import type { Finding } from '../../engine/findings/Finding';
import {
  errorAt,
  infoAt,
  quote,
  warningAt,
} from '../../engine/findings/findings';
import type { RancherClusterSpec } from './generated/types';
import type { RancherEnvironment } from './rancherEnvironment';

function checkVersion(
  version: string,
  path: string,
  offered: string[],
): Finding[] {
  return offered.length === 0 || offered.includes(version)
    ? []
    : [
        warningAt(
          path,
          'version-not-offered',
          `${quote(version)} is not among the versions that the platform offers.`,
          `It offers: ${offered.join(', ')}.`,
        ),
      ];
}

function checkPlacement(
  path: string,
  environment: RancherEnvironment | undefined,
): Finding[] {
  if (!environment) {
    const message =
      'Whether the environment says where to build machines was not checked.';
    return [infoAt(path, 'not-checked', message)];
  }
  const missing = environment.missingPlacement.join(', ');
  return missing
    ? [
        errorAt(
          path,
          'placement-missing',
          `The platform has not said where to build machines: its environment lacks ${missing} under rancher.vsphere.`,
          'Ask the platform team, or bring machines of your own.',
        ),
      ]
    : [];
}

function checkQuorum(
  pools: NonNullable<RancherClusterSpec['machinePools']>,
  path: string,
): Finding[] {
  const count = sumBy(pools, ({ role, quantity = 1 }) =>
    role === 'Worker' ? 0 : quantity,
  );
  return count > 0 && count % 2 === 0
    ? [
        warningAt(
          path,
          'even-control-plane',
          `${count} control plane machines survive no more failures than ${count - 1}.`,
          'Use an odd number, such as 3.',
        ),
      ]
    : [];
}

/**
 * Finds what the schema cannot in a cluster that Rancher builds.
 *
 * @param at - where its fields stand in the manifest
 */
export function checkProvisioning(
  { kubernetesVersion, machinePools }: RancherClusterSpec,
  at: string,
  environment: RancherEnvironment | undefined,
): Finding[] {
  const pools = `${at}.machinePools`;
  return [
    ...checkVersion(
      kubernetesVersion,
      `${at}.kubernetesVersion`,
      environment?.kubernetesVersions ?? [],
    ),
    ...(machinePools
      ? [
          ...checkPlacement(pools, environment),
          ...checkQuorum(machinePools, pools),
        ]
      : []),
  ];
}
