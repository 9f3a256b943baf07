import {
  ENVIRONMENT_LABEL,
  type LiveResource,
  type RegistrationEnvironment,
  checkRegistration,
  rancherEnvironment,
  selectEnvironment,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import type { Account } from '../../kubernetes/Account';
import { type Verdict, failed, passed, warning } from '../verdicts';

const LABEL = `${ENVIRONMENT_LABEL}=default`;

// Other kinds' defaults share the label, so that one exists proves nothing.
const REGISTRATION_KEYS: (keyof RegistrationEnvironment)[] = [
  'providerConfigRef',
  'argocdNamespace',
  'network',
  'settings',
  'labels',
  'annotations',
];

/** Asks the cluster, as the index keeps what it last saw. */
export async function readDefaultEnvironment(
  backend: Account,
): Promise<LiveResource[]> {
  const list = await backend.read<{ items: LiveResource[] }>(
    `/apis/apiextensions.crossplane.io/v1beta1/environmentconfigs?labelSelector=${encodeURIComponent(LABEL)}`,
  );
  return list?.items ?? [];
}

function forRegistration(configs: LiveResource[]): Verdict {
  const environment = selectEnvironment(undefined, configs);
  if (!REGISTRATION_KEYS.some(key => key in environment)) {
    return failed(
      `No EnvironmentConfig with the label ${LABEL} holds defaults for registrations, so one that leaves its pool or a component’s settings to them is refused or held.`,
      'Apply examples/crossplane/environment-config.yaml, with your own values.',
    );
  }
  const invalid = checkRegistration(
    { apiVersion: '', kind: '', metadata: { name: 'doctor' }, spec: {} },
    environment,
  ).find(({ code }) => code === 'environment-invalid');
  if (invalid) {
    return failed(
      invalid.message,
      'Quote every value in its EnvironmentConfig, and keep labels valid in Kubernetes.',
    );
  }
  const pool = environment.network?.key;
  return passed(
    pool
      ? `Its pool is ${pool}.`
      : 'It has no pool, so each registration must name its own.',
  );
}

function forRancher(related: LiveResource[]): Verdict {
  const missing = rancherEnvironment(undefined, { related })?.missingPlacement;
  return missing?.length
    ? warning(
        `No EnvironmentConfig with the label ${LABEL} has ${missing.join(', ')} under rancher.vsphere, so requests with machine pools are refused.`,
        'Apply examples/crossplane/rancher/environment-config.yaml, with your own values.',
      )
    : passed('It says where to build machines.');
}

/** By the id of a built-in profile. */
export const ENVIRONMENT_CHECKS = new Map<
  string,
  (configs: LiveResource[]) => Verdict
>([
  ['cluster-registration', forRegistration],
  ['rancher-cluster', forRancher],
]);
