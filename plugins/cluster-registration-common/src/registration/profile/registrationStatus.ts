import type { Diagnosis, StatusRules } from '../../status/types';
import type { RegistrationReason } from '../reasons';

const ASK_PLATFORM = 'Ask the platform team.';

function because(
  reason: RegistrationReason,
  phase: Diagnosis['phase'],
  summary: string,
  nextStep?: string,
): Diagnosis {
  const id = reason.replace(/\B[A-Z]/g, '-$&').toLowerCase();
  return {
    id,
    when: { fields: { 'status.reason': reason } },
    phase,
    summary,
    nextStep,
  };
}

export const registrationStatus: StatusRules = {
  facts: [
    { label: 'IP address', path: 'status.ip' },
    { label: 'FQDN', path: 'status.fqdn' },
  ],
  healthy: ['Ready', 'Registered'],
  readyLabel: 'Registered',
  messagePath: 'status.message',
  diagnoses: [
    {
      // The operator reports none of its failures, so silence is all there is to go by.
      id: 'operator-silent',
      when: {
        fields: { 'status.reason': 'WaitingForOperator' },
        olderThanSeconds: 300,
      },
      phase: 'Blocked',
      summary:
        'Nothing has happened for five minutes. Most likely the kubeconfig is missing.',
      nextStep:
        'Provide it. If it is there, ask the platform team whether the subnet has a free address.',
    },
    because(
      'WaitingForOperator',
      'Provisioning',
      'Waiting for the kubeconfig and an address.',
    ),
    because('Updating', 'Provisioning', 'The latest change is being applied.'),
    because(
      'OwnedByOther',
      'Blocked',
      'Another registration already has this cluster name.',
      'Remove this one, and register the cluster under another name.',
    ),
    because(
      'AlreadyExists',
      'Blocked',
      'A cluster of this name was registered without the portal.',
      'If it is the same cluster, set spec.adopt to true. Otherwise choose another name.',
    ),
    because(
      'FixedFieldMismatch',
      'Blocked',
      'The cluster is already registered with values that cannot change.',
      'Restore them in the file.',
    ),
    because(
      'PoolMissing',
      'Blocked',
      'No subnet is known to take an address from.',
      'Set spec.network.key in the file to the nodes’ subnet.',
    ),
    because(
      'SettingMissing',
      'Blocked',
      'A component lacks a setting.',
      'Add the setting to the file, or switch the component off.',
    ),
    because(
      'EnvironmentMissing',
      'Blocked',
      'The file names an environment that does not exist.',
      'Correct spec.environmentConfig, or ask the platform team.',
    ),
    because(
      'EnvironmentInvalid',
      'Blocked',
      'The platform’s shared defaults hold a wrong value.',
      ASK_PLATFORM,
    ),
    because(
      'CreateNotAllowed',
      'Blocked',
      'The file does not allow the cluster to be registered.',
      'Add Create to spec.managementPolicies.',
    ),
    because(
      'UpdateNotAllowed',
      'Blocked',
      'The latest change has no effect, because the file does not allow changes.',
      'Add Update to spec.managementPolicies.',
    ),
    because(
      'SyncFailed',
      'Blocked',
      'The platform could not apply the registration.',
      ASK_PLATFORM,
    ),
    because(
      'ExistingSecretNotFound',
      'Blocked',
      'Argo CD has no cluster Secret of the name that was given.',
      'Add the cluster to Argo CD, or correct spec.existingSecretRef in the file.',
    ),
    because('OperatorFailed', 'Blocked', 'Registration failed.', ASK_PLATFORM),
  ],
};
