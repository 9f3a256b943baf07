import {
  ENVIRONMENT_LABEL,
  type RegistrationReason,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { code, page, table } from '../../generate/markdown';
import { fieldsTable, rulesList } from '../../generate/schemaTables';
import { spec } from './spec';
import { status } from './status';
import { schema } from './xrd';

const REASONS: Record<RegistrationReason, string> = {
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
};

export function apiPage(): string {
  return page(
    '# The kind `ClusterRegistration`',
    "`ClusterRegistration` is a namespaced kind in `cluster.stuttgart-things.com/v1alpha1`. `metadata.name` is the cluster's name: a DNS label, unique across namespaces. The smallest one has `spec: {}`. The [Configuration's README](../packages/crossplane/cluster-registration/README.md) covers installation and ownership.",
    '## spec',
    'The fields under `platform` are listed in [Platform components](components.md).',
    fieldsTable(spec, ['platform']),
    '## The environment',
    `Every EnvironmentConfig whose label ${code(ENVIRONMENT_LABEL)} equals \`spec.environmentConfig\` is merged, in the order of their names. Its \`data\` may hold \`providerConfigRef\`, \`argocdNamespace\`, \`network.key\`, \`network.providerConfig\`, \`settings\`, \`labels\` and \`annotations\`, as in [this example](../examples/crossplane/environment-config.yaml). A value in the manifest beats one in \`status.pinned\`, which beats the environment's. Label and annotation keys that a typed field or the operator owns are ignored there.`,
    '## What the API server refuses',
    'Besides wrong types and patterns, these rules apply. A pinned value may be written into the manifest or left out of it at any time.',
    rulesList(schema),
    '## status',
    fieldsTable(status),
    '### Reasons',
    'A registered cluster can have a reason other than `Registered`, which then says why its latest change has not arrived.',
    table(
      ['`status.reason`', 'Meaning'],
      Object.entries(REASONS).map(([reason, meaning]) => [
        code(reason),
        meaning,
      ]),
    ),
    '### Conditions',
    table(
      ['Type', 'True when'],
      [
        [
          '`Synced`',
          'Crossplane ran the Composition and applied its `Object`.',
        ],
        [
          '`Ready`',
          'The `ClusterbookCluster` belongs to this registration, and the operator reports it ready.',
        ],
        [
          '`Registered`',
          '`status.registered` is. It carries `status.reason` and `status.message`.',
        ],
        [
          '`ComponentsValid`',
          'Every enabled component has what it needs. Otherwise the message lists what is missing.',
        ],
      ],
    ),
  );
}
