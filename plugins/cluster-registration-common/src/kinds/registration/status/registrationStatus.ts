import type { FaultRule } from '../../../engine/profile/hooks/DiagnosisRule';
import type { StatusRules } from '../../../engine/profile/hooks/StatusRules';
import {
  byReason,
  reported,
  retried,
  underWay,
} from '../../../engine/status/byReason';
import { PROVIDER_CONFIG_NOT_FOUND } from '../../../engine/status/controllerDiagnoses';
import type { RegistrationReason } from '../reasons';
import { operatorDiagnoses } from './operatorDiagnoses';

/** provider-kubernetes has one reason for all its failures, so only the message tells them apart. */
function objectFailure(
  id: string,
  message: { matches: string },
  summary: string,
  nextStep: string,
): FaultRule {
  return {
    id,
    when: { 'status.reason': 'SyncFailed', 'status.message': message },
    ...retried(summary, nextStep),
  };
}

const objectDiagnoses = [
  objectFailure(
    'provider-config-missing',
    PROVIDER_CONFIG_NOT_FOUND,
    'The ClusterProviderConfig that leads to the operator’s cluster does not exist.',
    'Create it. If the name is a mistake, the cluster’s owner corrects spec.providerConfigRef.',
  ),
  objectFailure(
    'operator-not-installed',
    { matches: 'no matches for kind' },
    'The clusterbook operator is not installed.',
    'Install it, with its CRDs, in the cluster that the ClusterProviderConfig leads to.',
  ),
  objectFailure(
    'object-rejected',
    { matches: 'is invalid|is forbidden|denied (the )?request' },
    'The operator’s cluster rejected the ClusterbookCluster.',
    'Mend the rule or permission that the message names, or tell the cluster’s owner which value to change.',
  ),
];

type Settled = 'Registered' | 'Creating' | 'Adopting' | 'Deleting';

const reasonDiagnoses = byReason<Exclude<RegistrationReason, Settled>>({
  WaitingForOperator: underWay('Waiting for the kubeconfig and an address.'),
  Updating: underWay('The latest change is being applied.'),
  OwnedByOther: reported(
    'owner',
    'Another registration already has this cluster name.',
    'Remove this one, and register the cluster under another name.',
  ),
  AlreadyExists: reported(
    'owner',
    'A cluster of this name was registered without the portal.',
    'If it is the same cluster, set spec.adopt to true. Otherwise choose another name.',
  ),
  FixedFieldMismatch: reported(
    'owner',
    'The cluster is already registered with values that cannot change.',
    'Restore them in the file.',
  ),
  PoolMissing: reported(
    'owner',
    'No subnet is known to take an address from.',
    'Set spec.network.key in the file to the nodes’ subnet.',
  ),
  SettingMissing: reported(
    'owner',
    'A component lacks a setting.',
    'Add the setting to the file, or switch the component off.',
  ),
  EnvironmentMissing: reported(
    'owner',
    'The file names an environment that does not exist.',
    'Correct spec.environmentConfig, or ask the platform team.',
  ),
  EnvironmentInvalid: reported(
    'platform',
    'The platform’s shared defaults hold a wrong value.',
    'Correct the EnvironmentConfig.',
  ),
  CreateNotAllowed: reported(
    'owner',
    'The file does not allow the cluster to be registered.',
    'Add Create to spec.managementPolicies.',
  ),
  UpdateNotAllowed: reported(
    'owner',
    'The latest change has no effect, because the file does not allow changes.',
    'Add Update to spec.managementPolicies.',
  ),
  SyncFailed: retried(
    'The platform could not apply the registration.',
    'Start from the message, which is provider-kubernetes’ own.',
  ),
  ExistingSecretNotFound: reported(
    'owner',
    'Argo CD has no cluster Secret of the name that was given.',
    'Add the cluster to Argo CD, or correct spec.existingSecretRef in the file.',
  ),
  OperatorFailed: reported(
    'platform',
    'Registration failed.',
    'Start from the message, which is the operator’s own.',
  ),
});

// The Composition registers such a cluster all the same, so its reason is Registered.
const UNMET = {
  'conditions.Registered.status': 'True',
  'conditions.ComponentsValid.status': 'False',
};
const NO_DNS_NAME = { matches: 'clusterbook gave (it )?no DNS name' };
const CHECK_DNS = 'Check that clusterbook has a DNS provider.';

const componentDiagnoses: FaultRule[] = [
  {
    id: 'components-lack-dns',
    when: { ...UNMET, 'conditions.ComponentsValid.message': NO_DNS_NAME },
    ...reported(
      'platform',
      'It is registered, but its components need a DNS name, and clusterbook gave it none.',
      CHECK_DNS,
    ),
    messagePath: 'conditions.ComponentsValid.message',
  },
  {
    id: 'components-invalid',
    when: UNMET,
    ...reported(
      'owner',
      'It is registered, but its components cannot work as they are chosen.',
      'Switch off the components that the message names, or give them what they need.',
    ),
    messagePath: 'conditions.ComponentsValid.message',
  },
];

/** What the Composition remarks on in the message of a registered cluster. */
const registeredWarnings: FaultRule[] = [
  {
    id: 'dns-name-missing',
    when: { 'status.reason': 'Registered', 'status.message': NO_DNS_NAME },
    ...reported(
      'platform',
      'clusterbook gave it no DNS name, so Argo CD dials its IP address.',
      CHECK_DNS,
    ),
    messagePath: false,
  },
  {
    id: 'leftover-fields',
    when: {
      'status.reason': 'Registered',
      'status.message': { matches: 'which this registration does not set' },
    },
    ...reported(
      'platform',
      'Its ClusterbookCluster has values that the file does not set.',
      'Remove them from the ClusterbookCluster, or have its owner add them to the file.',
    ),
    messagePath: 'status.message',
  },
];

export const registrationStatus: StatusRules = {
  facts: [
    { label: 'IP address', path: 'status.ip' },
    { label: 'FQDN', path: 'status.fqdn' },
  ],
  healthy: ['Ready', 'Registered'],
  readyLabel: 'Registered',
  messagePath: 'status.message',
  exactSpec: true,
  diagnoses: [
    ...operatorDiagnoses,
    ...objectDiagnoses,
    ...reasonDiagnoses,
    ...componentDiagnoses,
  ],
  warnings: registeredWarnings,
};
