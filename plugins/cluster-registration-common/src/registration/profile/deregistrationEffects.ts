import type { Effect } from '../../decommission/types';
import type { PlatformComponent } from '../catalogue';
import { enabledComponents } from '../enabledComponents';
import type { ClusterRegistrationStatus } from '../generated/types';
import type { ClusterRegistration } from '../types';

export type Registered = ClusterRegistration & {
  status?: ClusterRegistrationStatus;
};

const titles = (components: PlatformComponent[]): string =>
  components.map(({ title }) => title).join(', ');

function secretOf({ metadata, spec }: Registered): string {
  return spec?.existingSecretRef?.name ?? `cluster-${metadata.name}`;
}

function addressEffects(
  { status }: Registered,
  address: string,
  dns: string,
): Effect[] {
  return [
    {
      subject: 'Address',
      text: status?.ip ? `${status.ip} ${address}` : 'It has none.',
    },
    {
      subject: 'DNS',
      text: status?.fqdn ? `${status.fqdn} ${dns}` : 'It has no name.',
    },
  ];
}

function effectsIfUnregistered(registration: string): Effect[] {
  return [
    { subject: 'Registration', text: registration },
    {
      subject: 'Address and DNS',
      text: 'None has been reported, though an address may be reserved.',
    },
    {
      subject: 'Argo CD Secret and workloads',
      text: 'None has been reported, so nothing is known to be installed.',
    },
  ];
}

export function effectsOfKeeping(registered: Registered): Effect[] {
  if (!registered.status?.registered) {
    return effectsIfUnregistered(
      'It has not finished. It stays with the operator, and can still finish without the portal.',
    );
  }
  return [
    ...addressEffects(registered, 'stays reserved.', 'stays.'),
    {
      subject: 'Argo CD Secret',
      text: `${secretOf(registered)} stays, with its labels.`,
    },
    {
      subject: 'Workloads',
      text: 'They keep running, and Argo CD goes on managing them.',
    },
    {
      subject: 'Portal',
      text: 'It leaves the catalog. Registering it again, in the same namespace, picks it up with its address.',
    },
  ];
}

export function effectsOfDeregistering(registered: Registered): Effect[] {
  if (!registered.status?.registered) {
    return effectsIfUnregistered('It has not finished, and is withdrawn.');
  }
  const components = enabledComponents(registered.spec);
  const deleted = components.filter(
    ({ whenSwitchedOff }) => whenSwitchedOff === 'deleted',
  );
  const left = components.filter(component => !deleted.includes(component));
  const workloads = [
    deleted.length ? `Argo CD deletes ${titles(deleted)}.` : '',
    left.length ? `Left running, unmanaged: ${titles(left)}.` : '',
    components.length ? '' : 'No platform component is on.',
    'The portal deletes none of your own.',
  ];
  const secret = secretOf(registered);
  return [
    ...addressEffects(
      registered,
      'is released, and may be given to another cluster.',
      'is removed with the address.',
    ),
    {
      subject: 'Argo CD Secret',
      text: registered.spec?.existingSecretRef
        ? `${secret} stays, and loses only what the operator added.`
        : `${secret} is deleted, so Argo CD can no longer deploy to the cluster.`,
    },
    { subject: 'Workloads', text: workloads.filter(Boolean).join(' ') },
  ];
}

export function addressLeak(name: string, pool: string): string {
  return `It never finished registering, so an address may leak: the operator reserves one before it reads the kubeconfig, and releases only one that it has reported. Provide the kubeconfig first, or have the platform team release any address that ${name} holds in ${pool}.`;
}

export function blockedDeletion(providerConfig: string): string {
  return `Deletion will hang, because the ClusterbookProviderConfig "${providerConfig}" does not exist. Have the platform team restore it.`;
}
