import { isJsonObject } from '../../../engine/manifest/json';
import type {
  FleetComponent,
  Traits,
} from '../../../engine/profile/hooks/Traits';
import { COMPONENTS, PLATFORMS } from '../catalogue';
import { enabledComponents } from '../settings/enabledComponents';
import { resolveSettings } from '../settings/resolveSettings';
import type { LiveRegistration, RegistrationEnvironment } from '../types';
import { poolsOf } from './pools';

// Ten thousand rows share these objects.
const SHARED = new Map<string, FleetComponent>(
  PLATFORMS.flatMap(({ id: platform, title: group }) =>
    COMPONENTS.filter(each => each.platform === platform).map(
      ({ id, title }) => [id, { id, title, group }],
    ),
  ),
);

export function registrationTraits(
  manifest: LiveRegistration,
  environment: RegistrationEnvironment | undefined,
): Traits {
  const { spec, status } = manifest;
  const settings = resolveSettings(manifest, environment);
  const name = settings.reservesAddress.value && settings.pool?.value;
  const range = Number(spec?.network?.lbRange?.count) || 0;
  return {
    pool: name
      ? {
          name: String(name),
          source: poolsOf(settings).read.source,
          addresses: status?.ip ? 1 + range : 0,
        }
      : undefined,
    components: enabledComponents(spec).flatMap(
      ({ id }) => SHARED.get(id) ?? [],
    ),
    labels: isJsonObject(spec?.labels ?? {}) ? settings.labels : {},
  };
}
