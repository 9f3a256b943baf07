import type { Catalogue } from '../engine/components/Catalogue';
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

/** The built-in kinds, as the Configurations that are built from a catalogue would have them. */
export function builtInKindsFor(catalogue: Catalogue): Kinds {
  return {
    ...BUILT_IN_KINDS,
    profiles: BUILT_IN_PROFILES.map(
      each => each.forCatalogue?.(catalogue) ?? each,
    ),
  };
}
