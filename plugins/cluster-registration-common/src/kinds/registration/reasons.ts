/**
 * The values of `status.reason`, and of the `Registered` condition's reason.
 * `status.registered` is a separate fact: a registered cluster can have a
 * reason that says why its latest change is held back.
 */
export const REGISTRATION_REASONS = {
  Registered: 'Argo CD has the cluster, as the manifest describes it.',
  Creating:
    'provider-kubernetes has not reported the `ClusterbookCluster` yet.',
  WaitingForOperator:
    'The operator has written no status. It writes none while the kubeconfig is missing or invalid, the pool is full or unknown, or clusterbook is unreachable. Its log says which.',
  Updating: 'A change is on its way to the `ClusterbookCluster`.',
  Adopting: 'An unowned `ClusterbookCluster` is being taken over.',
  Deleting: 'The `ClusterbookCluster` is being deleted.',
  OwnedByOther:
    'Another registration or a controller has this cluster name. Choose another.',
  AlreadyExists:
    'An unowned `ClusterbookCluster` has this name. Set `adopt` to take it over.',
  FixedFieldMismatch:
    'The cluster is already registered with other fixed values. The message gives them.',
  PoolMissing: 'Neither `network.key` nor the environment names a pool.',
  SettingMissing:
    'A component lacks a required [setting](components.md#settings). Changes wait until it is there.',
  EnvironmentMissing:
    '`environmentConfig` is not `default`, and matches no EnvironmentConfig. Changes wait until it does.',
  EnvironmentInvalid:
    'The EnvironmentConfig holds something other than a string, or an invalid label.',
  CreateNotAllowed:
    'There is no `ClusterbookCluster`, and `managementPolicies` lacks `Create`.',
  UpdateNotAllowed:
    'The `ClusterbookCluster` differs, and `managementPolicies` lacks `Update`.',
  SyncFailed:
    'provider-kubernetes cannot read or write the `ClusterbookCluster`. The message is its own.',
  ExistingSecretNotFound:
    'The Secret that `existingSecretRef` names does not exist.',
  OperatorFailed:
    'The operator reports another failure. The message is its own.',
} as const;

export type RegistrationReason = keyof typeof REGISTRATION_REASONS;
