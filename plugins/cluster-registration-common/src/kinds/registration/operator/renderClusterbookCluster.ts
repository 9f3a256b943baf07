import type { Catalogue } from '../../../engine/components/Catalogue';
import type { Finding } from '../../../engine/findings/Finding';
import { apiVersionOf } from '../../../engine/manifest/resourceType';
import { checkEnvironment } from '../checks/checkEnvironment';
import { checkPool } from '../checks/checkPool';
import {
  CLUSTERBOOK_CLUSTER,
  REGISTRATION_OWNER_ANNOTATION,
} from '../constants';
import { resolveRegistration } from '../settings/resolveRegistration';
import type {
  ClusterbookCluster,
  LiveRegistration,
  RegistrationEnvironment,
} from '../types';

type RenderResult = { resource: ClusterbookCluster } | { problem: Finding };

/**
 * The ClusterbookCluster that a valid registration becomes: a preview of the
 * Composition, which tests hold to the same output. It gives a problem only
 * when there is nothing to show; `checkRegistration` finds the rest.
 */
export function renderClusterbookCluster(
  manifest: LiveRegistration,
  environment: RegistrationEnvironment | undefined,
  catalogue: Catalogue,
): RenderResult {
  const { name, namespace = 'default' } = manifest.metadata;
  const settings = resolveRegistration(manifest, environment, catalogue);
  const { spec, pool, kubeconfigSecret, existingSecret } = settings;
  const { network, server } = spec;

  const problem = [
    ...checkEnvironment(settings),
    // A preview cannot leave the pool unchecked.
    ...checkPool({ ...settings, environment: environment ?? {} }),
  ].find(({ severity }) => severity === 'error');
  if (problem) return { problem };

  const { allLabels: labels, allAnnotations: annotations } = settings;
  const address = server?.address ?? 'Kubeconfig';

  return {
    resource: {
      apiVersion: apiVersionOf(CLUSTERBOOK_CLUSTER),
      kind: CLUSTERBOOK_CLUSTER.kind,
      metadata: {
        name,
        annotations: {
          [REGISTRATION_OWNER_ANNOTATION]: `${namespace}/${name}`,
        },
      },
      spec: {
        clusterName: name,
        clusterType: spec.clusterType ?? 'default',
        argocdNamespace: settings.argocdNamespace.value,
        ...(pool && {
          networkKey: pool.value,
          providerConfigRef: { name: settings.networkProviderConfig.value },
        }),
        skipReservation: network?.skipReservation ?? false,
        createDNS: settings.createDNS.value,
        releaseOnDelete: network?.releaseOnDelete ?? false,
        preserveKubeconfigServer: address === 'Kubeconfig',
        useFQDNAsServer: address === 'FQDN',
        ...(server?.port && { serverPort: server.port }),
        ...(server?.subdomain && { serverSubdomain: server.subdomain }),
        ...(network?.lbRange && { lbRange: network.lbRange }),
        ...(kubeconfigSecret && {
          kubeconfigSecretRef: kubeconfigSecret.value,
        }),
        ...(existingSecret && { existingSecretRef: existingSecret.value }),
        ...(Object.keys(labels).length > 0 && { labels }),
        ...(Object.keys(annotations).length > 0 && { annotations }),
      },
    },
  };
}
