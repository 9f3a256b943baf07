import type { Effect } from '../../../engine/profile/hooks/Decommissioning';
import { isTrue } from '../../../engine/status/healthOf';
import { CLUSTERBOOK_CLUSTER } from '../constants';
import type { ComposedRegistration } from './types';
import {
  workloadsIfCutOff,
  workloadsIfKept,
  workloadsIfSwitchedOff,
} from './workloadEffects';

export const WORKLOADS = 'Workloads';

export function isRegistered({
  manifest,
  composed,
}: ComposedRegistration): boolean {
  return manifest.status?.registered || isTrue(composed, 'Ready');
}

function enrichedSecret({
  spec,
  composed,
}: ComposedRegistration): string | undefined {
  return (composed?.spec.existingSecretRef ?? spec.existingSecretRef)?.name;
}

function addressEffects(
  registration: ComposedRegistration,
  released: boolean,
): Effect[] {
  const { composed, manifest } = registration;
  const ip = composed?.status?.ip ?? manifest.status?.ip;
  const fqdn = composed?.status?.fqdn ?? manifest.status?.fqdn;
  if (!ip && !isRegistered(registration)) {
    const text = 'None has been reported, though an address may be reserved.';
    return [{ subject: 'Address and DNS', text }];
  }
  const [address, dns] = released
    ? [
        'is released, and may be given to another cluster.',
        'is removed with the address.',
      ]
    : ['stays reserved.', 'stays.'];
  return [
    { subject: 'Address', text: ip ? `${ip} ${address}` : 'It has none.' },
    { subject: 'DNS', text: fqdn ? `${fqdn} ${dns}` : 'It has no name.' },
  ];
}

function effectsIfUnregistered(
  registration: string,
  address: Effect[],
): Effect[] {
  return [
    { subject: 'Registration', text: registration },
    ...address,
    {
      subject: 'Argo CD Secret',
      text: 'None has been reported, so no component is known to be installed.',
    },
  ];
}

export function effectsOfKeeping(registration: ComposedRegistration): Effect[] {
  const address = addressEffects(registration, false);
  if (!isRegistered(registration)) {
    return effectsIfUnregistered(
      registration.composed
        ? 'It has not finished. It stays with the operator, and can still finish without the portal.'
        : 'It has not reached the operator. Unless it does before its file goes, it is never registered.',
      address,
    );
  }
  const enriched = enrichedSecret(registration);
  return [
    ...address,
    {
      subject: 'Argo CD Secret',
      text: `${enriched ?? `cluster-${registration.manifest.metadata.name}`} stays, with its labels.`,
    },
    {
      subject: WORKLOADS,
      text: enriched
        ? 'Argo CD goes on managing what it deploys there.'
        : workloadsIfKept(registration),
    },
    {
      subject: 'Portal',
      text: 'Without its file it is not in the catalog. Restoring the file picks it up again, with its address.',
    },
  ];
}

/** @param prepared - whether the steps are still to be taken. Otherwise it goes as it is. */
export function effectsOfDeregistering(
  registration: ComposedRegistration,
  prepared: boolean,
): Effect[] {
  const address = addressEffects(
    registration,
    prepared || Boolean(registration.composed?.spec.releaseOnDelete),
  );
  if (!isRegistered(registration)) {
    return effectsIfUnregistered(
      'It has not finished, and is withdrawn.',
      address,
    );
  }
  const enriched = enrichedSecret(registration);
  const [secret, workloads] = enriched
    ? [
        `${enriched} stays, and loses its labels and annotations under ${CLUSTERBOOK_CLUSTER.group}/.`,
        'Argo CD keeps the cluster. An ApplicationSet that selects it by those labels drops it, and may delete what it installed.',
      ]
    : [
        `cluster-${registration.manifest.metadata.name} is deleted, so Argo CD can no longer deploy to the cluster.`,
        (prepared ? workloadsIfSwitchedOff : workloadsIfCutOff)(registration),
      ];
  return [
    ...address,
    { subject: 'Argo CD Secret', text: secret },
    { subject: WORKLOADS, text: workloads },
  ];
}

export function addressLeak(name: string, pool: string): string {
  return `It never finished registering, so an address may leak: the operator reserves one before it reads the kubeconfig, and releases only one that it has reported. Provide the kubeconfig first, or have the platform team release any address that ${name} holds in ${pool}.`;
}

export function blockedDeletion(providerConfig: string): string {
  return `Deletion will hang, because the ClusterbookProviderConfig "${providerConfig}" does not exist. Have the platform team restore it.`;
}
