import type { LiveRegistration, RegistrationEnvironment } from '../types';

/** A value that will apply, and where it comes from. */
export type Resolved<Value> = {
  value: Value;
  source: 'manifest' | 'environment' | 'default' | 'pinned';
};

export type ResolvedSettings = {
  providerConfigRef: Resolved<string>;
  argocdNamespace: Resolved<string>;
  /** Undefined when nothing names a pool. That is a fault only if `reservesAddress`. */
  pool: Resolved<string> | undefined;
  networkProviderConfig: Resolved<string>;
  reservesAddress: Resolved<boolean>;
  createDNS: Resolved<boolean>;
  /** Undefined in enrich mode. */
  kubeconfigSecret:
    Resolved<{ name: string; namespace: string; key: string }> | undefined;
  /** Undefined in managed mode. */
  existingSecret: Resolved<{ name: string; namespace: string }> | undefined;
};

/**
 * The values that the Composition will use. The manifest beats a pinned value,
 * which beats the environment.
 */
export function resolveSettings(
  manifest: LiveRegistration,
  environment: RegistrationEnvironment | undefined,
): ResolvedSettings {
  const spec = manifest.spec ?? {};
  const { network, existingSecretRef, kubeconfigSecretRef } = spec;
  const pinned = manifest.status?.pinned;

  const inheritsPool = !network?.skipReservation && spec.clusterType !== 'kind';
  const pool = firstSet(
    network?.key,
    pinned?.networkKey,
    inheritsPool ? environment?.network?.key : undefined,
  );
  const reserves = inheritsPool || (!network?.skipReservation && !!pool);
  const argocdNamespace =
    firstSet(
      spec.argocdNamespace,
      pinned?.argocdNamespace,
      environment?.argocdNamespace,
    ) ?? byDefault('argocd');

  return {
    providerConfigRef:
      firstSet(
        spec.providerConfigRef,
        pinned?.providerConfigRef,
        environment?.providerConfigRef,
      ) ?? byDefault('default'),
    argocdNamespace,
    pool,
    networkProviderConfig:
      firstSet(
        network?.providerConfig,
        pinned?.networkProviderConfig,
        environment?.network?.providerConfig,
      ) ?? byDefault('default'),
    reservesAddress: {
      value: reserves,
      source: inheritsPool ? 'default' : 'manifest',
    },
    createDNS:
      network?.createDNS === undefined
        ? byDefault(reserves)
        : { value: network.createDNS, source: 'manifest' },
    kubeconfigSecret: existingSecretRef
      ? undefined
      : {
          value: {
            name: kubeconfigSecretRef?.name ?? manifest.metadata.name,
            namespace: kubeconfigSecretRef?.namespace ?? argocdNamespace.value,
            key: kubeconfigSecretRef?.key ?? 'kubeconfig',
          },
          source: kubeconfigSecretRef ? 'manifest' : 'default',
        },
    existingSecret: existingSecretRef && {
      value: {
        name: existingSecretRef.name,
        namespace: existingSecretRef.namespace ?? argocdNamespace.value,
      },
      source: 'manifest',
    },
  };
}

function firstSet(
  written: string | undefined,
  pinned: string | undefined,
  inherited: unknown,
): Resolved<string> | undefined {
  if (written) return { value: written, source: 'manifest' };
  if (pinned) return { value: pinned, source: 'pinned' };
  if (inherited && typeof inherited === 'string') {
    return { value: inherited, source: 'environment' };
  }
  return undefined;
}

function byDefault<Value>(value: Value): Resolved<Value> {
  return { value, source: 'default' };
}
