import type { LiveResource, Manifest } from '../../engine/manifest/types';
import { describeManifest } from '../../engine/profile/describeManifest';
import type { Description } from '../../engine/profile/hooks/Description';
import type { ProfileContext } from '../../engine/profile/hooks/ProfileContext';
import type { Profile } from '../../engine/profile/Profile';
import { describeProvisioning } from '../rancher/describeProvisioning';
import { KUBECONFIG_SETTING } from '../registration/describeRegistration';
import { environmentOf } from '../registration/settings/selectEnvironment';
import type { ClusterSpec } from './generated/types';
import { vaultEntryOf } from './vaultEntryOf';

const SOURCES: Record<ClusterSpec['source'], string> = {
  Rancher: 'Rancher, which builds it',
  Vault: 'a kubeconfig in Vault',
  ArgoCD: 'Argo CD, which has it already',
};

const MAY_LACK_ITS_ENTRY: unknown[] = [
  undefined,
  'DeliveringKubeconfig',
  'KubeconfigUnavailable',
];

function describeImport(
  cluster: LiveResource,
  { vault }: ClusterSpec,
  environment: object | undefined,
): Omit<Description, 'features'> {
  const { entry, property } = vaultEntryOf(cluster, environment);
  const prerequisite = {
    id: 'kubeconfig',
    title: 'The kubeconfig',
    text: `Put the cluster’s kubeconfig in Vault: in the mount for kubeconfigs, in the entry ${entry} under the key ${property}. It never goes into Git. Registration waits until it is there.`,
  };
  return {
    settings: [
      {
        label: 'Entry in Vault',
        value: entry,
        source: vault?.entry ? 'chosen' : 'default',
      },
    ],
    prerequisites: MAY_LACK_ITS_ENTRY.includes(cluster.status?.reason)
      ? [prerequisite]
      : [],
  };
}

/** The source in words, and then the registration as its own profile describes it. */
export function describeCluster(
  manifest: Manifest,
  context: ProfileContext,
  registration: Profile,
): Description {
  const spec = manifest.spec as ClusterSpec;
  const registered = describeManifest(manifest, registration, context);
  const origin = {
    label: 'Comes from',
    value: SOURCES[spec.source],
    source: 'chosen',
  };
  if (spec.source === 'ArgoCD') {
    return { ...registered, settings: [origin, ...registered.settings] };
  }

  const source = spec.rancher
    ? describeProvisioning(spec.rancher, manifest)
    : describeImport(manifest, spec, environmentOf(manifest, context));
  // A registration of its own would ask for this Secret. A Cluster delivers one.
  const settings = registered.settings.filter(
    ({ label }) => label !== KUBECONFIG_SETTING,
  );
  return {
    features: registered.features,
    settings: [origin, ...source.settings, ...settings],
    prerequisites: source.prerequisites,
  };
}
