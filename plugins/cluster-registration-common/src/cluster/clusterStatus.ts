import { byReason, rancherDiagnoses } from '../rancher/rancherDiagnoses';
import { registrationStatus } from '../registration/profile/registrationStatus';
import type { Diagnosis, StatusRules } from '../status/types';
import type { ClusterReason } from './constants';

const ASK_PLATFORM = 'Ask the platform team.';

const deliveryDiagnoses = byReason<ClusterReason>({
  NameTaken: {
    phase: 'Blocked',
    summary: 'Something else in the namespace already has this name.',
    nextStep: 'Remove this one, and choose another name.',
  },
  DeliveringKubeconfig: {
    phase: 'Provisioning',
    summary: 'The kubeconfig is on its way to Argo CD.',
  },
  KubeconfigNotStored: {
    phase: 'Blocked',
    summary:
      'The cluster is built, but its kubeconfig cannot be stored in Vault.',
    nextStep: ASK_PLATFORM,
  },
  KubeconfigUnavailable: {
    phase: 'Provisioning',
    summary: 'Waiting for the kubeconfig in Vault.',
  },
  DeliveryFailed: {
    phase: 'Blocked',
    summary:
      'The kubeconfig cannot be passed to the cluster where Argo CD runs.',
    nextStep: ASK_PLATFORM,
  },
  PartFailed: {
    phase: 'Blocked',
    summary: 'The platform could not apply it.',
    nextStep: ASK_PLATFORM,
  },
});

// A pipeline may write the entry just after the merge, so at first this is only waiting.
const kubeconfigOverdue: Diagnosis = {
  id: 'kubeconfig-overdue',
  when: {
    fields: { 'status.reason': 'KubeconfigUnavailable' },
    olderThanSeconds: 300,
  },
  phase: 'Blocked',
  summary:
    'The kubeconfig cannot be read from Vault. Most likely it is not there.',
  nextStep: 'Put it there. If it is there, ask the platform team.',
};

// Unlike a registration of its own, this one is made only once its kubeconfig is there.
const operatorSlow: Diagnosis = {
  id: 'operator-slow',
  when: { fields: { 'status.reason': 'WaitingForOperator' } },
  phase: 'Provisioning',
  summary: 'Waiting for an address.',
  nextStep:
    'If this takes more than a few minutes, ask the platform team whether the subnet has a free one.',
};

const EXPLAINED_ABOVE = [
  'operator-silent',
  'waiting-for-operator',
  'environment-missing',
];

export const clusterStatus: StatusRules = {
  ...registrationStatus,
  diagnoses: [
    ...rancherDiagnoses,
    kubeconfigOverdue,
    ...deliveryDiagnoses,
    operatorSlow,
    ...registrationStatus.diagnoses.filter(
      ({ id }) => !EXPLAINED_ABOVE.includes(id),
    ),
  ],
};
