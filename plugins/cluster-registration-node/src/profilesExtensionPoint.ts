import { createExtensionPoint } from '@backstage/backend-plugin-api';
import type {
  ProfileCode,
  ProfileOptions,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/alpha';

/**
 * Adds kinds that need code. Code and profiles share their names, and the
 * backend does not start if one is added twice.
 *
 * @alpha
 */
export interface ProfilesExtensionPoint {
  /**
   * Adds code that a profile from configuration can name under `code`.
   *
   * @param name - with a slash, as in `acme/bucket`, by which the CLI tells it from a misspelt built-in name
   */
  addCode(name: string, code: ProfileCode): void;
  /** Serves a kind without configuration, which can still add to it as to a built-in profile. */
  addProfile(profile: ProfileOptions): void;
}

/**
 * See {@link ProfilesExtensionPoint}.
 *
 * @alpha
 */
export const profilesExtensionPoint =
  createExtensionPoint<ProfilesExtensionPoint>({
    id: 'cluster-registration.profiles',
  });
