/**
 * The values of `status.reason`, and of the `Registered` condition's reason.
 * `status.registered` is a separate fact: a registered cluster can have a
 * reason that says why its latest change is held back.
 */
export const REGISTRATION_REASONS = {
  /** Argo CD has the cluster, as the manifest describes it. */
  Registered: 'Registered',
  /** The ClusterbookCluster has not been seen yet. */
  Creating: 'Creating',
  /**
   * The ClusterbookCluster exists and has no status. The operator writes none
   * while the kubeconfig Secret is missing or invalid, the pool is full or
   * unknown, or clusterbook cannot be reached, so these look the same.
   */
  WaitingForOperator: 'WaitingForOperator',
  /** A change is on its way to the ClusterbookCluster. */
  Updating: 'Updating',
  /** `adopt` is set, and the unowned ClusterbookCluster is being taken over. */
  Adopting: 'Adopting',
  /** The ClusterbookCluster is being deleted. */
  Deleting: 'Deleting',
  /** Another registration, or a controller, owns the ClusterbookCluster of this name. */
  OwnedByOther: 'OwnedByOther',
  /** A ClusterbookCluster of this name exists with no owner, and `adopt` is not set. */
  AlreadyExists: 'AlreadyExists',
  /** The cluster is already registered with another pool, type, mode or Argo CD namespace. */
  FixedFieldMismatch: 'FixedFieldMismatch',
  /** An address is to be reserved, and neither the manifest nor the environment names a pool. */
  PoolMissing: 'PoolMissing',
  /** A component lacks a value of `spec.settings` that the environment does not have either. */
  SettingMissing: 'SettingMissing',
  /** `environmentConfig` is not `default`, and no EnvironmentConfig holds defaults for it. */
  EnvironmentMissing: 'EnvironmentMissing',
  /** The EnvironmentConfig holds a value that cannot be used, such as an unquoted number. */
  EnvironmentInvalid: 'EnvironmentInvalid',
  /** There is no ClusterbookCluster, and `managementPolicies` lacks `Create`. */
  CreateNotAllowed: 'CreateNotAllowed',
  /** The ClusterbookCluster differs from the manifest, and `managementPolicies` lacks `Update`. */
  UpdateNotAllowed: 'UpdateNotAllowed',
  /** provider-kubernetes cannot read or write the ClusterbookCluster. The message is its own. */
  SyncFailed: 'SyncFailed',
  /** The Argo CD cluster Secret that `existingSecretRef` names does not exist. */
  ExistingSecretNotFound: 'ExistingSecretNotFound',
  /** The operator reports some other failure. The message is its own. */
  OperatorFailed: 'OperatorFailed',
} as const;

export type RegistrationReason = keyof typeof REGISTRATION_REASONS;
