import type { Profile } from '../../engine/profile/Profile';
import { provisioningConsequences } from '../rancher/provisioningConsequences';
import { rancherClusterProfile } from '../rancher/rancherClusterProfile';
import { registrationProfile as registration } from '../registration/registrationProfile';
import { withCrossplaneFields } from '../../engine/schema/definition/servedSchema';
import { checkCluster } from './checkCluster';
import { clusterClaims } from './clusterClaims';
import { clusterModes } from './clusterModes';
import { clusterPrivileges } from './clusterPrivileges';
import { clusterStatus } from './clusterStatus';
import { CLUSTER } from './constants';
import { describeCluster } from './describeCluster';
import { clusterSchema } from './generated/schema';
import type { ClusterSpec } from './generated/types';

/**
 * Serves `Cluster`. Its registration's fields have the paths that they have in
 * a `ClusterRegistration`, so that profile's code applies to them as it is.
 */
export const clusterProfile: Profile = {
  id: 'cluster',
  builtIn: true,
  noun: 'cluster',
  type: CLUSTER,
  schema: withCrossplaneFields(clusterSchema),
  components: registration.components,
  presets: [],
  entity: { type: 'managed-cluster' },
  nameScopes: [...registration.nameScopes, ...rancherClusterProfile.nameScopes],
  status: clusterStatus,
  related: registration.related,
  check: checkCluster,
  describe: describeCluster,
  privileges: clusterPrivileges,
  consequences: (before, after, context) => [
    ...provisioningConsequences(
      (before.spec as ClusterSpec).rancher,
      (after.spec as ClusterSpec).rancher,
      'spec.rancher',
    ),
    ...(registration.consequences?.(before, after, context) ?? []),
  ],
  decommissioning: {
    reads: registration.decommissioning?.reads,
    modes: clusterModes,
  },
  claims: clusterClaims,
  competingKinds: registration.competingKinds,
  lookups: registration.lookups,
  suggestions: registration.suggestions,
  traits: registration.traits,
  argoCd: registration.argoCd,
  pools: registration.pools,
  probes: registration.probes,
  assumeLive: registration.assumeLive,
};
