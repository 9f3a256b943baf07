import { stringify } from 'yaml';
import { KINDS } from '../kubernetes/kinds';
import type { Request } from './Client';

/** A cluster's name and namespace. */
export type Place = { name: string; namespace: string };

export const refOf = ({ name, namespace }: Place): string =>
  `fleet/cluster-registration/${namespace}/${name}`;

export const pathOf = ({ name, namespace }: Place): string =>
  `clusters/${namespace}/${name}.yaml`;

const ownerOf = ({ namespace }: Place): string =>
  `group:default/${namespace.replace('team-', '')}`;

/** Each request sets the label `round` to a value of its own, by which it can be found in Git. */
export function creation(place: Place, round: string): Request {
  const { name, namespace } = place;
  const spec = { labels: { round } };
  return {
    name,
    claim: `create ${name}`,
    trace: `round: ${round}`,
    route: '/requests',
    template: 'register-cluster',
    body: { name, namespace, owner: ownerOf(place), spec },
  };
}

export function change(place: Place, round: string): Request {
  const resources = [refOf(place)];
  const patch = { spec: { labels: { round } } };
  return {
    name: place.name,
    claim: `change ${place.name} to ${round}`,
    trace: `round: ${round}`,
    route: '/changes',
    template: 'change-cluster',
    body: { resources, patch },
    values: { resources, change: { patch } },
  };
}

export function decommissionSteps(place: Place): Request[] {
  const { name } = place;
  return ['- Delete', 'deleted file'].map((trace, step) => ({
    name,
    claim: `decommission ${name}, step ${step + 1}`,
    trace,
    route: '/decommissions',
    template: 'decommission-cluster',
    body: { resource: refOf(place), mode: 'deregister', confirm: name },
  }));
}

export function importSteps(place: Place): Request[] {
  const { name, namespace } = place;
  return ['Prune=false', 'adopt: true'].map((trace, step) => ({
    name,
    claim: `import ${name}, step ${step + 1}`,
    trace,
    route: '/imports',
    template: 'import-clusters',
    body: { names: [name], namespace, owner: ownerOf(place) },
  }));
}

/** A `ClusterbookCluster` as teams write them by hand. */
export function rawCluster(name: string, round: string): string {
  return stringify({
    ...KINDS.clusterbookCluster,
    metadata: { name },
    spec: {
      clusterName: name,
      networkKey: '10.31.103',
      providerConfigRef: { name: 'default' },
      createDNS: true,
      preserveKubeconfigServer: true,
      kubeconfigSecretRef: { name, namespace: 'argocd' },
      labels: { 'auto-project': 'true', env: 'dev', round },
    },
  });
}
