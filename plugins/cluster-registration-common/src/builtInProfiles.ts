import type { Profile } from './profile/Profile';
import { registrationProfile } from './registration/profile/registrationProfile';

/**
 * The profiles that need no configuration, the default one first.
 *
 * @public
 */
export const BUILT_IN_PROFILES: readonly Profile[] = [registrationProfile];
