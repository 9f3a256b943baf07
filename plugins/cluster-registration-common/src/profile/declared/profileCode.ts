import {
  capiClassCode,
  capiClusterCode,
} from '../../clusterApi/clusterApiCode';
import type { ProfileCode } from '../Profile';

/** The code that a profile from configuration can name under `code`. */
export const PROFILE_CODE: Readonly<Record<string, ProfileCode>> = {
  'cluster-api-cluster': capiClusterCode,
  'cluster-api-class': capiClassCode,
};
