import { KINDS, type Sandbox } from '@cluster-registration/sandbox';

/** The stand-ins that are on the workload cluster now, each with its version. */
export async function installedOn({ argoCd }: Sandbox, cluster: string) {
  const all = await argoCd!.workload.client.list(KINDS.configMap, cluster);
  return Object.fromEntries(
    all.map(({ metadata, data }) => [metadata.name, data?.version]),
  );
}

/** The names of a cluster's Applications, parents and children alike. */
export async function applicationsOf({ kubernetes }: Sandbox, cluster: string) {
  return (await kubernetes.client.list(KINDS.application))
    .map(({ metadata }) => metadata.name)
    .filter(name => name.includes(cluster));
}
