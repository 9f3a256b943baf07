import type { DiagnosisRule } from '../../engine/profile/hooks/DiagnosisRule';
import type { StatusRules } from '../../engine/profile/hooks/StatusRules';
import {
  byReason,
  reported,
  retried,
  underWay,
} from '../../engine/status/byReason';
import { rancherDiagnoses } from '../rancher/rancherDiagnoses';
import { registrationStatus } from '../registration/status/registrationStatus';
import type { ClusterReason } from './constants';

const deliveryDiagnoses = byReason<ClusterReason>({
  NameTaken: reported(
    'owner',
    'Something else in the namespace already has this name.',
    'Remove this one, and choose another name.',
  ),
  DeliveringKubeconfig: underWay('The kubeconfig is on its way to Argo CD.'),
  KubeconfigNotStored: retried(
    'The cluster is built, but its kubeconfig cannot be stored in Vault.',
    'Check the secret store that the message names, and its policy in Vault.',
  ),
  KubeconfigUnavailable: underWay('Waiting for the kubeconfig in Vault.'),
  DeliveryFailed: retried(
    'The kubeconfig cannot be passed to the cluster where Argo CD runs.',
    'Start from the message, which is provider-kubernetes’ own.',
  ),
  PartFailed: retried(
    'The platform could not apply it.',
    'Start from the message, which is Crossplane’s own.',
  ),
});

// A pipeline may write the entry just after the merge, so at first this is only waiting.
const kubeconfigOverdue: DiagnosisRule = {
  id: 'kubeconfig-overdue',
  when: { 'status.reason': 'KubeconfigUnavailable' },
  after: 'silence',
  phase: 'Blocked',
  summary: 'The kubeconfig cannot be read from Vault, because it is not there.',
  certainty: 'likely',
  fixer: 'owner',
  nextStep: 'Put it there. If it is there, ask the platform team.',
};

// Unlike a registration of its own, this one is made only once its kubeconfig is there.
const afterDelivery: DiagnosisRule[] = [
  {
    id: 'registration-overdue',
    when: { 'status.reason': 'WaitingForOperator', probing: false },
    after: 'silence',
    phase: 'Blocked',
    summary:
      'The kubeconfig was delivered, but the operator has not registered the cluster. It may be unable to use it.',
    certainty: 'possible',
    fixer: 'platform',
    nextStep: 'The operator’s log says why.',
    messagePath: false,
  },
  ...byReason({ WaitingForOperator: underWay('Waiting for an address.') }),
];

const EXPLAINED_HERE = [
  'kubeconfig-missing',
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
    ...registrationStatus.diagnoses.filter(
      ({ id }) => !EXPLAINED_HERE.includes(id),
    ),
    ...afterDelivery,
  ],
};
