import type { Finding } from '../../../engine/findings/Finding';
import {
  errorAt,
  infoAt,
  quote,
  warningAt,
} from '../../../engine/findings/findings';
import type { Lookup } from '../../../engine/profile/hooks/Lookup';
import { pathOf } from '../../../engine/profile/hooks/mustExist';
import {
  CLUSTERBOOK_CLUSTER,
  REGISTRATION_OWNER_ANNOTATION,
} from '../constants';
import type { ResolvedRegistration } from '../settings/resolveRegistration';
import { bindingOf, isOfAnyTeam } from '../settings/teamKubeconfig';
import type { ClusterbookCluster, LiveClusterbookCluster } from '../types';

function nameTaken(message: string, hint = 'Choose another name.'): Finding[] {
  return [errorAt('metadata.name', 'name-taken', message, hint)];
}

/** Argo CD goes on using the kubeconfig that the cluster has, until the operator finds another. */
function checkItsKubeconfig(
  { spec: running }: ClusterbookCluster,
  { manifest, kubeconfigSecret }: ResolvedRegistration,
): Finding[] {
  const [had, gets] = [
    running?.kubeconfigSecretRef,
    kubeconfigSecret?.value,
  ].map(secret => secret && `${secret.namespace}/${secret.name}`);
  if (!had || had === gets) {
    return [];
  }
  const secret = running.kubeconfigSecretRef?.name ?? '';
  if (isOfAnyTeam(secret) && !bindingOf(secret, manifest)?.owner) {
    const message = `The name ${quote(manifest.metadata.name)} is already taken: a cluster is still registered under it, with another team's kubeconfig.`;
    return nameTaken(message);
  }
  // A Cluster names none, and delivers its own.
  if (kubeconfigSecret?.source !== 'manifest') {
    return [];
  }
  return [
    warningAt(
      'spec.kubeconfigSecretRef',
      'other-kubeconfig',
      `The cluster is registered with the Secret ${had}, which this request does not name.`,
      'No change reaches Argo CD until the kubeconfig is in its new place.',
    ),
  ];
}

function checkExisting(
  existing: LiveClusterbookCluster,
  registration: ResolvedRegistration,
): Finding[] {
  const { metadata, spec } = registration.manifest;
  const running = existing.spec;
  const controller = existing.metadata.ownerReferences?.find(
    each => each.controller,
  );
  const owner = controller
    ? `${controller.kind} ${controller.name}`
    : existing.metadata.annotations?.[REGISTRATION_OWNER_ANNOTATION];
  const mayHaveIt = owner
    ? owner === `${metadata.namespace}/${metadata.name}`
    : spec?.adopt;
  if (!mayHaveIt || existing.metadata.deletionTimestamp) {
    const by = owner ? `for ${owner}` : 'without the portal';
    const message = `The name ${quote(metadata.name)} is already taken: a cluster was registered under it ${by}.`;
    return mayHaveIt
      ? nameTaken(
          message,
          'It is being deregistered. Try again once it is gone.',
        )
      : nameTaken(message);
  }

  // The Composition would hold back any request that differs in these.
  const { pool, argocdNamespace } = registration;
  const fixed: [path: string, registered: unknown, asked: unknown][] = [
    ['network.key', running?.networkKey || undefined, pool?.value],
    ['clusterType', running?.clusterType || 'default', spec?.clusterType],
    [
      'network.skipReservation',
      running?.skipReservation ?? false,
      spec?.network?.skipReservation,
    ],
    [
      'argocdNamespace',
      running?.argocdNamespace || 'argocd',
      argocdNamespace.value,
    ],
    [
      'existingSecretRef',
      running?.existingSecretRef ? 'set' : 'not set',
      spec?.existingSecretRef ? 'set' : 'not set',
    ],
  ];
  return [
    infoAt(
      'metadata.name',
      'picks-up',
      'A cluster is still registered under this name. This request picks it up, with its address.',
    ),
    ...checkItsKubeconfig(existing, registration),
    ...fixed
      .filter(([, registered, asked]) => registered !== asked)
      .map(([path, registered]) =>
        errorAt(
          `spec.${path}`,
          'fixed-field',
          `The cluster is registered with ${quote(registered)} here, which cannot change.`,
          'Use the same, or choose another name.',
        ),
      ),
  ];
}

/** No ClusterbookCluster has the name, but for one that this registration may pick up. */
export function nameIsFree(registration: ResolvedRegistration): Lookup {
  const path = pathOf(CLUSTERBOOK_CLUSTER, registration.manifest.metadata.name);
  return {
    title: 'no other ClusterbookCluster has the name',
    path: 'metadata.name',
    reads: [{ source: 'operatorCluster', path }],
    evaluate: ([existing]) =>
      existing
        ? checkExisting(existing as LiveClusterbookCluster, registration)
        : [],
  };
}

/** A registration makes a cluster and a project of its name in Argo CD, which has one of each built in. */
export function checkNotArgoCdsOwn(name: string): Finding[] {
  return ['default', 'in-cluster'].includes(name)
    ? nameTaken(`Argo CD uses the name ${quote(name)} itself.`)
    : [];
}
