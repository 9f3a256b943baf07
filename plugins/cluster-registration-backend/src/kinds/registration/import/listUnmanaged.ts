import {
  REGISTRATION_OWNER_ANNOTATION,
  type RawCluster,
  type UnmanagedCluster,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { sortBy } from 'lodash';
import { listLiveClusters } from './liveClusters';
import { type Standing, type Survey, adopts } from './Survey';

function isManaged(
  live: RawCluster,
  { registration, files, handOver }: Standing,
): boolean {
  return (
    registration !== undefined &&
    files.length === 0 &&
    Boolean(live.metadata.annotations?.[REGISTRATION_OWNER_ANNOTATION]) &&
    !(handOver?.step === 'release' && adopts(registration))
  );
}

/** The raw resources in Git and in the operator's cluster, until their hand-over is complete. */
export async function listUnmanaged(
  survey: Survey,
): Promise<UnmanagedCluster[]> {
  const { config, repository, sources } = survey.target;
  const describe = (
    name: string,
    { files, handOver, refusals }: Standing,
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
  const onlyInGit = new Set(survey.namesInGit());
  for await (const live of listLiveClusters(sources)) {
    const { name } = live.metadata;
    onlyInGit.delete(name);
    const standing = survey.standingOf(name, live);
    if (!isManaged(live, standing)) {
      clusters.push(describe(name, standing, live));
    }
  }
  for (const name of onlyInGit) {
    clusters.push(describe(name, survey.standingOf(name, undefined)));
  }
  return sortBy(clusters, 'name');
}
