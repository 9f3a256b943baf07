import type { PermissionsRegistryService } from '@backstage/backend-plugin-api';
import {
  type FleetEntry,
  type ResourceRef,
  clusterRegistrationDoctorPermission,
  clusterRegistrationPermissions,
  parseResourceRef,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { ownerOf } from './ownerOf';
import { resourceRef, rules } from './rules';

export function registerPermissions(
  registry: PermissionsRegistryService,
  find: (ref: ResourceRef) => FleetEntry | undefined,
): void {
  registry.addPermissions([clusterRegistrationDoctorPermission]);
  registry.addResourceType({
    resourceRef,
    permissions: Object.values(clusterRegistrationPermissions),
    rules: Object.values(rules),
    getResources: async refs =>
      refs.map(parseResourceRef).map(ref => {
        const entry = ref && find(ref);
        return entry && { owner: ownerOf(entry) };
      }),
  });
}
