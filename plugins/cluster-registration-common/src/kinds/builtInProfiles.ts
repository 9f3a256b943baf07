import { capiClassCode, capiClusterCode } from './capi/clusterApiCode';
import { clusterProfile } from './cluster/clusterProfile';
import type { Kinds, Profile } from '../engine/profile/Profile';
import { rancherClusterProfile } from './rancher/rancherClusterProfile';
import { registrationProfile } from './registration/registrationProfile';

/** The profiles that need no configuration, the default one first. */
export const BUILT_IN_PROFILES: readonly Profile[] = [
  registrationProfile,
  clusterProfile,
  rancherClusterProfile,
];

export const BUILT_IN_KINDS: Kinds = {
  profiles: BUILT_IN_PROFILES,
  code: {
    'cluster-api-cluster': capiClusterCode,
    'cluster-api-class': capiClassCode,
  },
};
