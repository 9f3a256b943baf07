import { createExtensionPoint } from '@backstage/backend-plugin-api';
import type { GitHost } from './GitHost';

/**
 * Serves the repositories on one make of Git host.
 *
 * @alpha
 */
export interface GitHostProvider {
  /** The backend does not start if two have the same. */
  readonly id: string;
  /**
   * Called once for each target, at the start. Answers nothing for a
   * repository that is not on its host.
   *
   * @param options - `repository` is the address of its web page
   */
  createHost(options: { repository: string }): GitHost | undefined;
}

/**
 * Adds Git hosts.
 *
 * @alpha
 */
export interface GitHostsExtensionPoint {
  /** It is asked before the built-in ones. */
  addProvider(provider: GitHostProvider): void;
}

/**
 * See {@link GitHostsExtensionPoint}.
 *
 * @alpha
 */
export const gitHostsExtensionPoint =
  createExtensionPoint<GitHostsExtensionPoint>({
    id: 'cluster-registration.git-hosts',
  });
