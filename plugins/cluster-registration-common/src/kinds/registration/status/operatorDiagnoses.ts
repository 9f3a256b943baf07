import type { FaultRule } from '../../../engine/profile/hooks/DiagnosisRule';

const WAITING = { 'status.reason': 'WaitingForOperator' };

// Where the ClusterbookCluster is not found, the backend looks at another cluster than the operator's.
const IN_SIGHT = { ...WAITING, 'seen.pickedUp': { matches: 'true|false' } };

// Ruling the other causes out takes every probe.
const PROBED = { ...WAITING, probing: false };

// The resource's own message says only that the operator is silent.
const SEEN = { phase: 'Blocked', after: 'retry', messagePath: false } as const;

const NOT_RUNNING = {
  summary: 'The clusterbook operator is not running.',
  fixer: 'platform',
  nextStep:
    'Start it. If it does run, its log says why it skips this cluster. The registration then goes on by itself.',
} as const;

/**
 * The operator reports none of its failures, so these go by what `registrationProbes`
 * see of its steps: it loads the provider config, adds its finalizer, reserves an
 * address and reads the kubeconfig, in that order.
 */
export const operatorDiagnoses: FaultRule[] = [
  {
    id: 'operator-not-running',
    when: { ...IN_SIGHT, 'seen.operatorAvailable': false },
    ...SEEN,
    ...NOT_RUNNING,
    certainty: 'certain',
  },
  {
    id: 'clusterbook-config-missing',
    when: { ...IN_SIGHT, 'seen.providerConfigExists': false },
    ...SEEN,
    summary:
      'The ClusterbookProviderConfig {seen.providerConfig} does not exist, so the operator cannot ask for an address.',
    certainty: 'certain',
    fixer: 'platform',
    nextStep:
      'Create it. If the name is a mistake, the cluster’s owner corrects spec.network.providerConfig.',
  },
  {
    id: 'pool-unknown',
    when: { ...WAITING, 'seen.address': 'no-such-pool' },
    ...SEEN,
    summary: 'The platform has no addresses in the subnet {seen.pool}.',
    certainty: 'certain',
    fixer: 'owner',
    nextStep:
      'Correct spec.network.key. If it is right, ask the platform team to add the subnet to clusterbook.',
  },
  {
    id: 'pool-full',
    when: { ...WAITING, 'seen.address': 'none-free' },
    ...SEEN,
    summary: 'Every address in the subnet {seen.pool} is taken.',
    certainty: 'certain',
    fixer: 'platform',
    nextStep:
      'Release an address in clusterbook, or add some. The operator tries again by itself, which can take a quarter of an hour.',
  },
  {
    id: 'operator-not-started',
    when: {
      ...PROBED,
      'seen.pickedUp': false,
      'seen.providerConfigExists': true,
    },
    ...SEEN,
    after: 'silence',
    ...NOT_RUNNING,
    certainty: 'likely',
  },
  {
    id: 'address-not-reserved',
    when: { ...PROBED, 'seen.pickedUp': true, 'seen.address': 'free' },
    ...SEEN,
    after: 'silence',
    summary:
      'The subnet {seen.pool} has free addresses, but the operator cannot get one from clusterbook.',
    certainty: 'likely',
    fixer: 'platform',
    nextStep:
      'Check the address and certificate in the ClusterbookProviderConfig {seen.providerConfig}, and the operator’s log.',
  },
  {
    id: 'kubeconfig-missing',
    when: {
      ...PROBED,
      'seen.pickedUp': true,
      'seen.address': { matches: '^(reserved|not-needed)$' },
      'seen.kubeconfig': { matches: '.' },
    },
    ...SEEN,
    after: 'silence',
    summary: 'The kubeconfig is missing, or cannot be used.',
    certainty: 'likely',
    fixer: 'owner',
    nextStep:
      'Put it into the Secret {seen.kubeconfig}. If it is there, check that it has a current context.',
  },
  {
    id: 'cause-unknown',
    when: { ...WAITING, 'seen.unread': { matches: '.' } },
    ...SEEN,
    after: 'silence',
    summary:
      'The operator has not registered it, and the portal cannot read {seen.unread} to find out why.',
    certainty: 'possible',
    fixer: 'platform',
    nextStep:
      'See that {seen.unread}, which the target names, answers. The operator may be unable to reach it too.',
  },
  {
    id: 'operator-silent',
    when: PROBED,
    phase: 'Blocked',
    after: 'silence',
    summary:
      'The operator has not registered it, and gives no reason. Often the kubeconfig is missing.',
    certainty: 'possible',
    fixer: 'owner',
    nextStep:
      'Check that the kubeconfig is there. If it is, ask the platform team whether the operator runs and the subnet has a free address.',
  },
];
