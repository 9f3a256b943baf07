import { formatPath } from '../../findings/fieldPath';
import type { Privilege } from '../../profile/Profile';
import { resolveSettings } from '../resolveSettings';
import type { ClusterRegistration, RegistrationEnvironment } from '../types';

function usualNamespace(
  manifest: ClusterRegistration,
  environment: RegistrationEnvironment | undefined,
): string {
  return resolveSettings({ ...manifest, spec: {} }, environment).argocdNamespace
    .value;
}

/** The operator reads and writes Secrets with its own rights, whoever named them. */
function secretOf(
  manifest: ClusterRegistration,
  environment: RegistrationEnvironment | undefined,
): Privilege[] {
  const { name } = manifest.metadata;
  const { kubeconfigSecret, existingSecret } = resolveSettings(
    manifest,
    environment,
  );
  const secret = (existingSecret ?? kubeconfigSecret)?.value;
  if (!secret) {
    return [];
  }
  // `cluster-x` is the Argo CD Secret of the cluster x.
  const usualNames = [
    ...(name.startsWith('cluster-') ? [] : [name]),
    ...(existingSecret ? [`cluster-${name}`] : []),
  ];
  return [
    {
      path: existingSecret
        ? 'spec.existingSecretRef'
        : 'spec.kubeconfigSecretRef',
      secret,
      namedAfterResource:
        secret.namespace === usualNamespace(manifest, environment) &&
        usualNames.includes(secret.name),
    },
  ];
}

export function registrationPrivileges(
  manifest: ClusterRegistration,
  environment: RegistrationEnvironment | undefined,
): Privilege[] {
  const { spec = {} } = manifest;
  return [
    ...secretOf(manifest, environment),
    ...Object.entries(spec.labels ?? {}).map(([key, value]) => ({
      path: formatPath(['spec', 'labels', key]),
      label: { key, value },
    })),
    ...(spec.argocdNamespace &&
    spec.argocdNamespace !== usualNamespace(manifest, environment)
      ? [
          {
            path: 'spec.argocdNamespace',
            power: 'register a cluster with another Argo CD',
          },
        ]
      : []),
    ...(spec.adopt
      ? [{ path: 'spec.adopt', power: 'take over a cluster that nobody owns' }]
      : []),
  ];
}
