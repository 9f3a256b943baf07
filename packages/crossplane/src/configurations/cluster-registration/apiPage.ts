import {
  ENVIRONMENT_LABEL,
  REGISTRATION_REASONS,
  type Schema,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { code, page, table } from '../../generate/markdown';
import {
  fieldsTable,
  reasonsTable,
  rulesList,
} from '../../generate/schemaTables';
import { status } from './status';

export function apiPage(schema: Schema): string {
  return page(
    '# The kind `ClusterRegistration`',
    "`ClusterRegistration` is a namespaced kind in `cluster.stuttgart-things.com/v1alpha1`. `metadata.name` is the cluster's name: a DNS label, unique across namespaces. The smallest one has `spec: {}`. The [Configuration's README](../packages/crossplane/cluster-registration/README.md) covers installation and ownership.",
    '## spec',
    'The fields under `platform` and `settings` come from the catalogue that the XRD was [built](build.md) from. The default components are listed in [Platform components](components.md).',
    fieldsTable(schema.properties?.spec ?? {}, ['platform']),
    '## The environment',
    `Every EnvironmentConfig whose label ${code(ENVIRONMENT_LABEL)} equals \`spec.environmentConfig\` is merged, in the order of their names. Its \`data\` may hold \`providerConfigRef\`, \`argocdNamespace\`, \`network.key\`, \`network.providerConfig\`, \`settings\`, \`labels\` and \`annotations\`, as in [this example](../examples/crossplane/environment-config.yaml). A value in the manifest beats one in \`status.pinned\`, which beats the environment's. Label and annotation keys that are reserved for a typed field, or that the operator owns, are ignored there.`,
    '## What the API server refuses',
    'Besides wrong types and patterns, these rules apply. A pinned value may be written into the manifest or left out of it at any time.',
    rulesList(schema),
    '## status',
    fieldsTable(status),
    '### Reasons',
    'A registered cluster can have a reason other than `Registered`, which then says why its latest change has not arrived.',
    reasonsTable(REGISTRATION_REASONS),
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
