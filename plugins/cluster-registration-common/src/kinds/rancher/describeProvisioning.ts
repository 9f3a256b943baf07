import type { LiveResource } from '../../engine/manifest/types';
import type {
  Description,
  Prerequisite,
} from '../../engine/profile/hooks/Description';
import type { RancherClusterSpec } from './generated/types';

const ROLES = {
  All: 'control plane and workloads',
  ControlPlane: 'control plane',
  Worker: 'workloads',
};

function settingsOf(spec: RancherClusterSpec): Description['settings'] {
  const { kubernetesVersion, machinePools, cni, destroyOnDelete } = spec;
  const chosen = (
    label: string,
    value: string,
  ): Description['settings'][number] => ({ label, value, source: 'chosen' });
  return [
    chosen('Kubernetes', kubernetesVersion),
    ...(machinePools?.map(
      ({ name, role = 'All', quantity, cpus, memoryGiB, diskGiB }) =>
        chosen(
          `Machine pool ${name}`,
          `${quantity} × ${cpus} CPUs, ${memoryGiB} GiB memory, ${diskGiB} GiB disk, for ${ROLES[role]}`,
        ),
    ) ?? [chosen('Machines', 'your own')]),
    ...(cni ? [chosen('Network plugin', cni)] : []),
    destroyOnDelete
      ? chosen(
          'If the file is removed',
          machinePools
            ? 'the machines are destroyed'
            : 'the cluster is deleted in Rancher',
        )
      : {
          label: 'If the file is removed',
          value: 'the machines keep running',
          source: 'default',
        },
  ];
}

/** The command gets pasted into a shell, so a draft's unchecked values stay out of it. */
function commandWith(
  names: (string | undefined)[],
  command: string,
): Pick<Prerequisite, 'command'> {
  return names.every(name => /^[\w.-]+$/.test(name ?? '')) ? { command } : {};
}

function prerequisitesOf(
  { machinePools, credentialsSecretName: secret }: RancherClusterSpec,
  { metadata: { name, namespace }, status }: LiveResource,
): Prerequisite[] {
  const credentials = {
    id: 'rancher-credentials',
    mends: 'credentials-missing',
    title: 'Your team’s access to Rancher',
    text: 'It is kept in a Secret, which never goes into Git. Create it on the management cluster, or ask the platform team to:',
    ...commandWith(
      [secret, namespace],
      `kubectl create secret generic ${secret} --namespace ${namespace} --from-literal=url=https://rancher.example.org --from-file=token=./token`,
    ),
  };
  const machines = {
    id: 'machines',
    outlastsReady: true,
    title: 'The machines',
    text: 'Once Rancher has the cluster, this prints the command that joins a machine. If you may not read the Secret, ask the platform team to run it. Run what it prints on each one, with --etcd, --controlplane and --worker for its roles:',
    ...commandWith(
      [name, namespace],
      `kubectl get secret ${name}-rancher --namespace ${namespace} --output jsonpath='{.data.node_command}' | base64 --decode`,
    ),
  };
  return [
    ...(status?.reason === 'CredentialsMissing' ? [credentials] : []),
    ...(machinePools ? [] : [machines]),
  ];
}

/** A cluster that Rancher builds, in words. `spec` has its defaults. */
export function describeProvisioning(
  spec: RancherClusterSpec,
  manifest: LiveResource,
): Description {
  return {
    features: [],
    settings: settingsOf(spec),
    prerequisites: prerequisitesOf(spec, manifest),
  };
}
