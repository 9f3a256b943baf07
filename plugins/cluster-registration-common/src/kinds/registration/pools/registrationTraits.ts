import { isJsonObject } from '../../../engine/manifest/json';
import { fleetComponents } from '../../../engine/profile/componentHooks';
import type { Traits } from '../../../engine/profile/hooks/Traits';
import type { ResolvedRegistration } from '../settings/resolveRegistration';
import { clusterbookSource } from './clusterbookApi';

export function registrationTraits(registration: ResolvedRegistration): Traits {
  const { manifest, spec, addressPool, enabled, labels } = registration;
  const range = Number(spec.network?.lbRange?.count) || 0;
  return {
    pool: addressPool
      ? {
          name: String(addressPool),
          source: clusterbookSource(registration.networkProviderConfig.value),
          addresses: manifest.status?.ip ? 1 + range : 0,
        }
      : undefined,
    components: fleetComponents(registration.components.catalogue, enabled),
    labels: isJsonObject(spec.labels ?? {}) ? labels : {},
  };
}
