import kebabCase from 'lodash/kebabCase';
import type { Diagnosis } from '../status/types';
import type { RancherReason } from './constants';

type Explanation = Omit<Diagnosis, 'id' | 'when'>;

/** A diagnosis for each value of `status.reason`. */
export function byReason<Reason extends string>(
  explanations: Record<Reason, Explanation>,
): Diagnosis[] {
  return Object.entries<Explanation>(explanations).map(
    ([reason, explanation]) => ({
      id: kebabCase(reason),
      when: { fields: { 'status.reason': reason } },
      ...explanation,
    }),
  );
}

export const rancherDiagnoses = byReason<Exclude<RancherReason, 'Provisioned'>>(
  {
    Provisioning: {
      phase: 'Provisioning',
      summary:
        'Rancher is creating the cluster. That can take up to half an hour.',
    },
    Reprovisioning: {
      phase: 'Provisioning',
      summary: 'Rancher is applying the latest change.',
    },
    EnvironmentMissing: {
      phase: 'Blocked',
      summary: 'The file names an environment that does not exist.',
      nextStep: 'Correct spec.environmentConfig, or ask the platform team.',
    },
    PlacementMissing: {
      phase: 'Blocked',
      summary: 'The platform has not said where to build machines.',
      nextStep: 'Ask the platform team.',
    },
    CredentialsMissing: {
      phase: 'Blocked',
      summary: 'Your team’s access to Rancher is missing.',
      nextStep: 'Provide it. Everything else then goes on by itself.',
    },
    ProvisioningFailed: {
      phase: 'Blocked',
      summary: 'Rancher could not create or change the cluster.',
      nextStep:
        'If the name already exists there, choose another. Otherwise ask the platform team.',
    },
  },
);
