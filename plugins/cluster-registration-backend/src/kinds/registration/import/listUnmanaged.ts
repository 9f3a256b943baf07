import { ServiceUnavailableError } from '@backstage/errors';
import {
  REGISTRATION_OWNER_ANNOTATION,
  type RawCluster,
  type UnmanagedCluster,
  type UnmanagedResponse,
  registrationProfile,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { sortBy } from 'lodash';
import type { Caller } from '../../../auth/Caller';
import type { Registry } from '../../../registry/Registry';
import type { Target } from '../../../registry/Target';
import { listLiveClusters } from './liveClusters';
import {
  type ImportState,
  type RawInventory,
  type ReadInventory,
  adopts,
} from './RawInventory';

function isManaged(
  live: RawCluster,
  { registration, files, handOver }: ImportState,
): boolean {
  return (
    registration !== undefined &&
    files.length === 0 &&
    Boolean(live.metadata.annotations?.[REGISTRATION_OWNER_ANNOTATION]) &&
    !(handOver?.step === 'release' && adopts(registration))
  );
}

async function unmanagedIn(
  inventory: RawInventory,
): Promise<UnmanagedCluster[]> {
  const { config, repository, sources } = inventory.target;
  const describe = (
    name: string,
    { files, handOver, refusals }: ImportState,
    live?: RawCluster,
  ): UnmanagedCluster => ({
    name,
    ip: live?.status?.ip?.toString(),
    files: files.map(({ path }) => ({
      path,
      url: repository.host.repository.pageUrl('view', config.branch, path),
    })),
    handOver,
    refusal: refusals[0]?.message,
  });

  const clusters: UnmanagedCluster[] = [];
  const onlyInGit = new Set(inventory.namesInGit());
  for await (const live of listLiveClusters(sources)) {
    const { name } = live.metadata;
    onlyInGit.delete(name);
    const state = inventory.stateOf(name, live);
    if (!isManaged(live, state)) {
      clusters.push(describe(name, state, live));
    }
  }
  for (const name of onlyInGit) {
    clusters.push(describe(name, inventory.stateOf(name, undefined)));
  }
  return sortBy(clusters, 'name');
}

/** The raw resources in Git and in the operator's cluster, until their hand-over is complete. */
export async function listUnmanaged(
  caller: Caller,
  registry: Registry,
  readInventory: ReadInventory,
): Promise<UnmanagedResponse> {
  const clustersIn = async (target: Target): Promise<UnmanagedCluster[]> => {
    // Or every registered cluster would look unmanaged.
    if (!registry.completeFor(registrationProfile.id)) {
      throw new ServiceUnavailableError('The fleet has not been read yet.');
    }
    return unmanagedIn(await readInventory(target));
  };
  const served = registry.profiles.some(
    ({ id }) => id === registrationProfile.id,
  );
  const targets = registry.targets
    .filter(({ config }) => served && caller.maySee(config, 'unmanaged'))
    .map(async target => {
      const { id, title, grants } = caller.viewForImport(target.config);
      const owners = grants.map(({ owner, namespaces }) => ({
        owner,
        namespaces,
      }));
      const found = await clustersIn(target).then(
        clusters => ({ clusters }),
        (error: Error) => ({ clusters: [], problem: error.message }),
      );
      return { id, title, owners, ...found };
    });
  return { targets: await Promise.all(targets) };
}
