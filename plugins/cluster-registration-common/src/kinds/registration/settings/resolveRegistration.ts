import type { PlatformComponent } from '../catalogue';
import type { ClusterRegistrationSpec } from '../generated/types';
import type { LiveRegistration, RegistrationEnvironment } from '../types';
import { enabledComponents } from './enabledComponents';
import { type ResolvedSettings, resolveSettings } from './resolveSettings';

/** A registration with the values that will apply to it. */
export type ResolvedRegistration = ResolvedSettings & {
  manifest: LiveRegistration;
  spec: ClusterRegistrationSpec;
  /** Undefined when it is not known. */
  environment: RegistrationEnvironment | undefined;
  enabled: PlatformComponent[];
  /** The value of `pool`, if an address is reserved from it. */
  addressPool: string | undefined;
};

export function resolveRegistration(
  manifest: LiveRegistration,
  environment: RegistrationEnvironment | undefined,
): ResolvedRegistration {
  const settings = resolveSettings(manifest, environment);
  const { reservesAddress, pool } = settings;
  return {
    ...settings,
    manifest,
    spec: manifest.spec ?? {},
    environment,
    enabled: enabledComponents(manifest.spec),
    addressPool: reservesAddress.value ? pool?.value : undefined,
  };
}
