import { RANCHER_REASONS } from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { page } from '../../generate/markdown';
import {
  fieldsTable,
  reasonsTable,
  rulesList,
} from '../../generate/schemaTables';
import { spec } from './spec';
import { status } from './status';
import { schema } from './xrd';

export function apiPage(): string {
  return page(
    '# The kind `RancherCluster`',
    "`RancherCluster` is a namespaced kind in `cluster.stuttgart-things.com/v1alpha1`. `metadata.name` is the cluster's name in Rancher. The [Configuration's README](../packages/crossplane/rancher-cluster/README.md) covers installation, state and deletion.",
    '## spec',
    fieldsTable(spec),
    '## What the API server refuses',
    rulesList(schema),
    '## status',
    fieldsTable(status),
    '### Reasons',
    'The condition `Provisioned` carries the reason and the message, and is true for the first of these.',
    reasonsTable(RANCHER_REASONS),
  );
}
