import { toggledComponents } from '../../../engine/components/labels';
import { formatPath } from '../../../engine/findings/fieldPath';
import type { Privilege } from '../../../engine/profile/hooks/Privilege';
import type { ProfileContext } from '../../../engine/profile/hooks/ProfileContext';
import { AUTO_PROJECT_LABEL } from '../catalogue/reservedKeys';
import type { ResolvedRegistration } from '../settings/resolveRegistration';
import { resolveSettings } from '../settings/resolveSettings';
import {
  ENVIRONMENT_PATH,
  environmentName,
  selectEnvironment,
} from '../settings/selectEnvironment';
import { bindingOf, teamKubeconfigName } from '../settings/teamKubeconfig';
import type { ClusterRegistration } from '../types';

/** The operator reads and writes Secrets with its own rights, whoever named them. */
function secretOf(settings: ResolvedRegistration): Privilege[] {
  const { manifest, kubeconfigSecret, existingSecret, argocdNamespace } =
    settings;
  const { name } = manifest.metadata;
  const secret = (existingSecret ?? kubeconfigSecret)?.value;
  if (!secret) {
    return [];
  }
  // `cluster-x` is the Argo CD Secret of the cluster x.
  const usualNames = [
    ...(name.startsWith('cluster-') ? [] : [name]),
    ...(existingSecret ? [`cluster-${name}`] : []),
  ];
  const isArgoCds = secret.namespace === argocdNamespace.value;
  const namedAfterResource = isArgoCds && usualNames.includes(secret.name);
  const own = teamKubeconfigName(manifest);
  const use = {
    namespace: secret.namespace,
    name: secret.name,
    // A Secret for several clusters may hold a kubeconfig under each key.
    key: namedAfterResource ? undefined : kubeconfigSecret?.value.key,
    cluster: settings.providerConfigRef.value,
  };
  return [
    {
      path: existingSecret
        ? 'spec.existingSecretRef'
        : 'spec.kubeconfigSecretRef',
      secret: use,
      boundTo: isArgoCds ? bindingOf(secret.name, manifest) : undefined,
      namedAfterResource,
      fallback:
        kubeconfigSecret?.source === 'manifest' && own && own !== secret.name
          ? `${argocdNamespace.value}/${own}`
          : undefined,
    },
  ];
}

/** All that the cluster's Secret gets. */
function labelsOf(registration: ResolvedRegistration): Privilege[] {
  const { manifest, spec, labels, allLabels } = registration;
  const switches = new Set([
    ...(spec.autoProject === false ? [] : [AUTO_PROJECT_LABEL]),
    ...toggledComponents(registration, manifest).flatMap(
      ({ umbrella, label, gates }) => [
        umbrella?.label ?? label,
        label,
        ...gates,
      ],
    ),
  ]);
  return [
    ...Object.entries(labels).map(([key, value]) =>
      Object.hasOwn(spec.labels ?? {}, key)
        ? { path: formatPath(['spec', 'labels', key]), label: { key, value } }
        : {
            path: ENVIRONMENT_PATH,
            label: { key, value },
            inheritedFrom: environmentName({ spec }),
          },
    ),
    ...Object.entries(spec.existingSecretRef ? {} : allLabels)
      .filter(([key]) => switches.has(key))
      .map(([key, value]) => ({
        path: 'spec.platform',
        label: { key, value },
      })),
  ];
}

/** Where the cluster is registered, and which clusterbook gives it an address. */
function placesOf(
  settings: ResolvedRegistration,
  { related }: ProfileContext,
): Privilege[] {
  const chosen = environmentName(settings);
  const offers = [...new Set(['default', chosen])].map(name => ({
    name,
    unasked: resolveSettings(
      { ...settings.manifest, spec: {}, status: undefined },
      related && selectEnvironment({ environmentConfig: name }, related),
    ),
  }));
  const place = (
    field: 'argocdNamespace' | 'providerConfigRef' | 'networkProviderConfig',
    path: string,
    use: (value: string) => { power: string } | { providerConfig: string },
  ): Privilege[] => {
    const { value, source } = settings[field];
    const isInherited = source === 'environment' || source === 'default';
    const offeredBy = offers
      .filter(({ unasked }) => unasked[field].value === value)
      .map(({ name }) => name);
    // The built-in default would be a guess.
    if (isInherited && !related) {
      return [];
    }
    const at = isInherited && chosen !== 'default' ? ENVIRONMENT_PATH : path;
    return [{ path: at, offeredBy, ...use(value) }];
  };
  const config = (providerConfig: string): { providerConfig: string } => ({
    providerConfig,
  });
  return [
    ...place('argocdNamespace', 'spec.argocdNamespace', namespace => ({
      power: `register a cluster with another Argo CD, in ${namespace}`,
    })),
    ...place('providerConfigRef', 'spec.providerConfigRef', config),
    ...(settings.pool
      ? place('networkProviderConfig', 'spec.network.providerConfig', config)
      : []),
  ];
}

/** Whether the environment gets to decide something that it did not before. */
function inheritsMore(
  { spec = {} }: ClusterRegistration,
  { spec: before = {} }: ClusterRegistration,
): boolean {
  return [
    [before.environmentConfig !== spec.environmentConfig, false],
    [before.argocdNamespace, spec.argocdNamespace],
    [before.providerConfigRef, spec.providerConfigRef],
    [before.network?.providerConfig, spec.network?.providerConfig],
    ...Object.keys(before.labels ?? {}).map(key => [
      true,
      Object.hasOwn(spec.labels ?? {}, key),
    ]),
  ].some(([was, is]) => was && !is);
}

/** By the values that will apply, wherever they come from. */
export function registrationPrivileges(
  settings: ResolvedRegistration,
  context: ProfileContext,
  previous?: ClusterRegistration,
): Privilege[] {
  const { related } = context;
  const { manifest } = settings;
  const environment = environmentName(manifest);
  const dependsOnUnread =
    !related && (!previous || inheritsMore(manifest, previous));
  return [
    { path: ENVIRONMENT_PATH, environment },
    ...(dependsOnUnread
      ? [
          {
            path: ENVIRONMENT_PATH,
            unreadEnvironment: environment,
            chosen: Boolean(previous) || environment !== 'default',
          },
        ]
      : []),
    ...secretOf(settings),
    ...labelsOf(settings),
    ...placesOf(settings, context),
    ...(manifest.spec?.adopt
      ? [{ path: 'spec.adopt', power: 'take over a cluster that nobody owns' }]
      : []),
  ];
}
