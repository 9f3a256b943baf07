import {
  clusterProfile,
  rancherClusterProfile,
  registrationProfile,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { clusterPlatform } from './cluster/clusterPlatform';
import type { Platforms } from './Platform';
import { rancherPlatform } from './rancher/rancherPlatform';
import { registrationPlatform } from './registration/registrationPlatform';

export const builtInPlatforms: Platforms = new Map([
  [registrationProfile.id, registrationPlatform],
  [rancherClusterProfile.id, rancherPlatform],
  [clusterProfile.id, clusterPlatform],
]);
