import type { JsonArray, JsonObject } from '@backstage/types';
import type { RancherEnvironment } from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';

export const FIRST_POOLS: JsonArray = [{ name: 'main', quantity: 3 }];

/** The initial spec: a working cluster, as far as the environment's defaults allow. */
export function firstAnswers(
  environment: RancherEnvironment | undefined,
): JsonObject {
  return {
    kubernetesVersion: environment?.kubernetesVersions[0] ?? '',
    ...(!environment?.missingPlacement.length && { machinePools: FIRST_POOLS }),
  };
}
