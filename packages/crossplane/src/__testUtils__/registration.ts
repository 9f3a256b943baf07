import {
  applyDefaults,
  ENVIRONMENT_LABEL,
  registrationSchema,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { loadConfigurations } from '../loadConfigurations';
import { KclRuntime } from '../pipeline/KclRuntime';
import { runPipeline } from '../pipeline/runPipeline';

const RESOURCE = 'clusterbook-cluster';

export function registration(
  spec = {},
  { name = 'edge', namespace = 'team-a', status = undefined } = {},
) {
  return {
    apiVersion: 'cluster.stuttgart-things.com/v1alpha1',
    kind: 'ClusterRegistration',
    metadata: { name, namespace },
    spec,
    ...(status && { status }),
  };
}

export function environmentConfig(data, name = 'shared', label = 'default') {
  return {
    apiVersion: 'apiextensions.crossplane.io/v1beta1',
    kind: 'EnvironmentConfig',
    metadata: { name, labels: { [ENVIRONMENT_LABEL]: label } },
    data,
  };
}

/** Gives a function that runs the shipped Composition once. */
export function useComposition() {
  const runtime = new KclRuntime();
  const { composition } = loadConfigurations().find(
    ({ name }) => name === 'cluster-registration',
  );
  afterAll(() => runtime.close());

  return async (xr, environmentConfigs = [], object = undefined) => {
    const result = await runPipeline({
      runtime,
      composition,
      xr: applyDefaults(xr, registrationSchema),
      environmentConfigs,
      observed: object ? { [RESOURCE]: object } : {},
    });
    const { resource } = result.resources[RESOURCE];
    return {
      ...result,
      object: resource,
      policies: resource.spec.managementPolicies,
      manifest: resource.spec.forProvider.manifest,
      condition: type => result.conditions.find(each => each.type === type),
    };
  };
}

/** The Object after provider-kubernetes has read `live`. */
export function observing(object, live, synced = { status: 'True' }) {
  const ready = live?.status?.conditions?.[0].status ?? 'False';
  return {
    ...object,
    status: {
      atProvider: live ? { manifest: live } : {},
      conditions: [
        { type: 'Synced', ...synced },
        { type: 'Ready', status: ready },
      ],
    },
  };
}

/** The ClusterbookCluster after the operator's work, which drops false booleans. */
export function registered(manifest) {
  return {
    ...manifest,
    spec: Object.fromEntries(
      Object.entries(manifest.spec).filter(([, value]) => value !== false),
    ),
    status: {
      ip: '10.31.103.7',
      fqdn: '*.edge.example.org',
      zone: 'example.org',
      secretName: 'cluster-edge',
      kubeconfigHash: 'sha256:0a',
      conditions: [{ type: 'Ready', status: 'True', reason: 'Reconciled' }],
    },
  };
}
