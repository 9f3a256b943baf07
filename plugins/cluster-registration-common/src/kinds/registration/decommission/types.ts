import type { PlatformComponent } from '../../../engine/components/Catalogue';
import type { ResolvedRegistration } from '../settings/resolveRegistration';
import type { LiveClusterbookCluster } from '../types';

export type ComposedRegistration = ResolvedRegistration & {
  /** Its own ClusterbookCluster. That outlasts the XR, so its values take precedence. */
  composed: LiveClusterbookCluster | undefined;
  /** By a component's id, where the ApplicationSets know better than the catalogue. */
  whenSwitchedOff?: Record<string, PlatformComponent['whenSwitchedOff']>;
};
