import {
  CLUSTERBOOK_CLUSTER,
  type GroupResource,
  type Profile,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { uniqBy } from 'lodash';

export const EVENTS: GroupResource = { group: '', plural: 'events' };
export const RANCHER_PARTS: GroupResource[] = [
  { group: 'opentofu.m.upbound.io', plural: 'workspaces' },
];
export const CLUSTER_PARTS: GroupResource[] = [
  { group: 'external-secrets.io', plural: 'pushsecrets' },
  { group: 'protection.crossplane.io', plural: 'usages' },
];

// What the built-in kinds compose repeats their spec. Objects count as Secrets anyway.
const PARTS: GroupResource[] = [
  CLUSTERBOOK_CLUSTER,
  ...RANCHER_PARTS,
  ...CLUSTER_PARTS,
  EVENTS,
  { group: 'events.k8s.io', plural: 'events' },
];

/** The kinds of which the backend shows each caller only a share. */
export function guardedKinds(profiles: Profile[]): GroupResource[] {
  const kinds = profiles.flatMap(({ type, related = [] }) => [
    type,
    ...related.map(each => each.type),
  ]);
  return uniqBy(
    [...kinds, ...PARTS].map(({ group, plural }) => ({ group, plural })),
    ({ group, plural }) => `${plural}.${group}`,
  );
}
