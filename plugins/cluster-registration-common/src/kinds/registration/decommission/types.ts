import type { ResolvedRegistration } from '../settings/resolveRegistration';
import type { LiveClusterbookCluster } from '../types';

export type ComposedRegistration = ResolvedRegistration & {
  /** Its own ClusterbookCluster. That outlasts the XR, so its values take precedence. */
  composed: LiveClusterbookCluster | undefined;
};
