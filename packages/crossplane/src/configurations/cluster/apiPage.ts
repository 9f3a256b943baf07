import { CLUSTER_REASONS } from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import omit from 'lodash/omit';
import { page } from '../../generate/markdown';
import {
  fieldsTable,
  reasonsTable,
  rulesList,
} from '../../generate/schemaTables';
import { schema as registrationSchema } from '../cluster-registration/xrd';
import { schema as rancherSchema } from '../rancher-cluster/xrd';
import { registrationFields, spec } from './spec';
import { schema } from './xrd';

export function apiPage(): string {
  const own = omit(spec.properties, Object.keys(registrationFields));
  return page(
    '# The kind `Cluster`',
    "`Cluster` is a namespaced kind in `cluster.stuttgart-things.com/v1alpha1`, unrelated to [Kubernetes' Cluster API](own-api.md#cluster-api). The [Configuration's README](../packages/crossplane/cluster/README.md) covers installation, the kubeconfig's route and deletion.",
    '## spec',
    "It has every field of a [ClusterRegistration](api.md) but `kubeconfigSecretRef`, and these. `rancher` has the fields of a [RancherCluster](api-rancher-cluster.md) but `environmentConfig`, which is the Cluster's.",
    fieldsTable({ properties: own }, ['rancher']),
    '## What the API server refuses',
    'The rules of those two kinds, and these:',
    rulesList(schema, registrationSchema, rancherSchema),
    '## status',
    "It has a ClusterRegistration's fields, and `rancher` with a RancherCluster's but `reason` and `message`.",
    '### Reasons',
    '`status.reason` is that of the first part that has failed, else of the first that is not done. It is a reason of the [RancherCluster](api-rancher-cluster.md#reasons), of the [ClusterRegistration](api.md#reasons), or one of these.',
    reasonsTable(CLUSTER_REASONS),
    '### Conditions',
    "`Registered` and `ComponentsValid` are the registration's. `ComponentsValid` is also false, from the start, while a component that needs Cilium is on and Rancher builds with another `cni`. `Ready` is true when every part is.",
  );
}
