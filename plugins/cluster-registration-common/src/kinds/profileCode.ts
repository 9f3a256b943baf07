import { capiClassCode, capiClusterCode } from './capi/clusterApiCode';
import type { ProfileCode } from '../engine/profile/Profile';

/** The code that a profile from configuration can name under `code`. */
export const PROFILE_CODE: Readonly<Record<string, ProfileCode>> = {
  'cluster-api-cluster': capiClusterCode,
  'cluster-api-class': capiClassCode,
};
