import {
  type Sandbox,
  argoCdCrds,
  startSandbox,
  waitFor,
} from '@cluster-registration/sandbox';
import { join } from 'node:path';
import type { OnStop } from '../Benchmark';
import { callPortal } from './callPortal';

export const STOCK_TAB = '/catalog/default/resource/stock-tab/kubernetes';

const RBAC = 'rbac.authorization.k8s.io';

/** The tab reads with the proxy's own account. No real portal should grant this. */
const LET_THE_TAB_READ = {
  apiVersion: `${RBAC}/v1`,
  kind: 'ClusterRoleBinding',
  metadata: { name: 'stock-tab' },
  roleRef: {
    apiGroup: RBAC,
    kind: 'ClusterRole',
    name: 'cluster-registration:read-served-kinds',
  },
  subjects: [
    {
      kind: 'ServiceAccount',
      name: 'cluster-registration-proxy',
      namespace: 'backstage',
    },
  ],
};

const APP_CONFIG = {
  catalog: {
    locations: [
      '../../templates/register-cluster/template.yaml',
      '../../examples/catalog/teams.yaml',
      join(__dirname, 'stockTabEntity.yaml'),
    ].map(target => ({ type: 'file', target })),
  },
  kubernetes: {
    objectTypes: ['customresources'],
    customResources: [
      {
        group: 'cluster.stuttgart-things.com',
        apiVersion: 'v1alpha1',
        plural: 'clusterregistrations',
      },
    ],
  },
};

/** A sandbox in which Backstage's Kubernetes tab shows ledger-staging. */
export async function startWithStockTab(onStop: OnStop): Promise<Sandbox> {
  const sandbox = await startSandbox({
    manifests: [LET_THE_TAB_READ, ...argoCdCrds()],
    appConfig: APP_CONFIG,
  });
  onStop(sandbox.stop);
  await waitFor('the tab’s entity', () =>
    callPortal(
      sandbox.state,
      '/catalog/entities/by-name/resource/default/stock-tab',
    ),
  );
  return sandbox;
}
