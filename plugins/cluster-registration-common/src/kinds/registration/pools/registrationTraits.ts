import { isJsonObject } from '../../../engine/manifest/json';
import type {
  FleetComponent,
  Traits,
} from '../../../engine/profile/hooks/Traits';
import { COMPONENTS, PLATFORMS } from '../catalogue';
import type { ResolvedRegistration } from '../settings/resolveRegistration';
import { clusterbookSource } from './clusterbookApi';

// Ten thousand rows share these objects.
const SHARED = new Map<string, FleetComponent>(
  PLATFORMS.flatMap(({ id: platform, title: group }) =>
    COMPONENTS.filter(each => each.platform === platform).map(
      ({ id, title }) => [id, { id, title, group }],
    ),
  ),
);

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
    components: enabled.flatMap(({ id }) => SHARED.get(id) ?? []),
    labels: isJsonObject(spec.labels ?? {}) ? labels : {},
  };
}
