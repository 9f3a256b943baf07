import {
  CLUSTERBOOK_CLUSTER,
  type GroupResource,
  type Profile,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { uniqBy } from 'lodash';

// What the built-in kinds compose repeats their spec. Objects count as Secrets anyway.
const PARTS: GroupResource[] = [
  CLUSTERBOOK_CLUSTER,
  { group: 'opentofu.m.upbound.io', plural: 'workspaces' },
  { group: 'external-secrets.io', plural: 'pushsecrets' },
  { group: 'protection.crossplane.io', plural: 'usages' },
  { group: '', plural: 'events' },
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
