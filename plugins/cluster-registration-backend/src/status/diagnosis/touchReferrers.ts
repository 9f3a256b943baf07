import type { FleetIndex } from '../../fleet/FleetIndex';
import type { Registry } from '../../registry/Registry';

/** What a resource waits for changes with the resources that it refers to. */
export function touchReferrers(registry: Registry, fleet: FleetIndex): void {
  let touching = false;
  fleet.subscribe(refs => {
    // Profiles can refer to each other.
    if (touching) {
      return;
    }
    touching = true;
    for (const { id, references = [] } of registry.profiles) {
      if (
        references.some(each => refs.some(ref => ref.profile === each.profile))
      ) {
        fleet.touchProfile(id);
      }
    }
    touching = false;
  });
}
