import type { Condition } from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { addFinalizer, removeFinalizer } from '../../controller/finalizers';
import type { ReconcileContext } from '../../controller/startController';
import { withConditions, writeStatus } from '../../controller/status';
import { hasStatus } from '../../kubernetes/KubernetesError';
import {
  deleteOwnedSecret,
  secretBeside,
  valueIn,
  writeOwnedSecret,
} from '../../kubernetes/secrets';
import type { Resource } from '../../kubernetes/types';
import * as conditions from '../compose/conditions';
import type { Rancher } from './Rancher';

const FINALIZER = 'finalizer.managedresource.crossplane.io';

type WorkspaceSpec = {
  managementPolicies: string[];
  writeConnectionSecretToRef: { name: string };
  forProvider: {
    module: string;
    env: { name: string; secretKeyRef: { name: string; key: string } }[];
    varmap: {
      name: string;
      kubernetes_version: string;
      machine_pools?: object[];
      vsphere?: object;
    };
  };
};

export type Workspace = Resource<WorkspaceSpec> & { spec: WorkspaceSpec };

function stateOf({ metadata }: Workspace): string {
  return metadata.annotations?.['crossplane.io/external-name'] ?? metadata.name;
}

async function resolveEnvironment(
  workspace: Workspace,
  { get }: ReconcileContext,
): Promise<Record<string, string>> {
  const environment: Record<string, string> = {};
  for (const { name, secretKeyRef: ref } of workspace.spec.forProvider.env) {
    const secret = await get(secretBeside(workspace, ref.name));
    const value = valueIn(secret, ref.key);
    if (value === undefined) {
      const cause = secret
        ? `couldn't find key ${ref.key} in Secret ${ref.name}`
        : `Secret "${ref.name}" not found`;
      throw new Error(`connect failed: cannot resolve variables: ${cause}`);
    }
    environment[name] = value;
  }
  return environment;
}

/** Reads it from the module, so that an output that loses the mark shows up in the status. */
function isSensitive(module: string, output: string): boolean {
  const block = module.split(`output "${output}" {`)[1]?.split('\n}')[0];
  return /sensitive\s*=\s*true/.test(block ?? '');
}

/** Returns the outputs that the status may show, or nothing while machines are built. */
async function apply(
  workspace: Workspace,
  rancher: Rancher,
  context: ReconcileContext,
): Promise<object | undefined> {
  const { forProvider, writeConnectionSecretToRef } = workspace.spec;
  const { varmap, module } = forProvider;
  const { RANCHER_URL } = await resolveEnvironment(workspace, context);
  if (varmap.machine_pools && !varmap.vsphere) {
    throw new Error(
      'OpenTofu encountered an error. Summary: Invalid value for variable',
    );
  }
  const cluster = rancher.ensure(varmap.name, stateOf(workspace), RANCHER_URL);
  if (Date.now() < cluster.builtAt) {
    context.requeueAfter(cluster.builtAt - Date.now());
    return undefined;
  }
  const outputs = {
    cluster_id: cluster.id,
    kubernetes_version: varmap.kubernetes_version,
    kube_config: cluster.kubeconfig,
    node_command: cluster.nodeCommand,
  };
  await writeOwnedSecret(
    context.client,
    workspace,
    writeConnectionSecretToRef.name,
    outputs,
  );
  return Object.fromEntries(
    Object.entries(outputs).filter(([name]) => !isSensitive(module, name)),
  );
}

/** Follows provider-opentofu, with the Rancher module, through one reconciliation. */
export async function reconcileWorkspace(
  found: Workspace,
  rancher: Rancher,
  context: ReconcileContext,
): Promise<void> {
  const { client } = context;
  const { managementPolicies, forProvider, writeConnectionSecretToRef } =
    found.spec;
  if (found.metadata.deletionTimestamp) {
    if (managementPolicies.includes('Delete')) {
      rancher.destroy(forProvider.varmap.name, stateOf(found));
    }
    await deleteOwnedSecret(client, found, writeConnectionSecretToRef.name);
    await removeFinalizer(client, found, FINALIZER);
    return;
  }

  const workspace = await addFinalizer(client, found, FINALIZER);
  const report = (updates: Condition[], outputs?: object): Promise<void> =>
    writeStatus(client, workspace, {
      ...workspace.status,
      ...(outputs && { atProvider: { outputs } }),
      conditions: withConditions(
        workspace.status?.conditions,
        conditions.forGeneration(workspace, updates),
      ),
    });
  try {
    const outputs = await apply(workspace, rancher, context);
    await report(
      [conditions.SYNCED, outputs ? conditions.AVAILABLE : conditions.CREATING],
      outputs,
    );
  } catch (error) {
    if (!hasStatus(error, 409)) {
      await report([conditions.notSynced((error as Error).message)]);
    }
    throw error;
  }
}
