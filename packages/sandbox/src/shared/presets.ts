import {
  crdFromXrd,
  loadConfigurations,
} from '@cluster-registration/crossplane';
import { readFileSync } from 'node:fs';
import { inCheckout } from '../checkout';
import { installCrds } from '../kubernetes/installCrds';
import type { KubernetesClient } from '../kubernetes/KubernetesClient';
import { parseManifests } from '../kubernetes/readManifests';
import { installPlatform } from '../seed/installPlatform';

export type Preset = keyof typeof PRESETS;

/** What a shared cluster can hold when it is lent. */
export const PRESETS = {
  /** All that a sandbox starts with. */
  platform: installPlatform,
  /** Only the kinds of the shipped XRDs, and the operator's. */
  async kinds(client: KubernetesClient): Promise<void> {
    const file = inCheckout('packages/sandbox/manifests/crds/clusterbook.yaml');
    await installCrds(client, [
      ...loadConfigurations().map(({ xrd }) => crdFromXrd(xrd)),
      ...parseManifests(readFileSync(file, 'utf8'), file),
    ]);
  },
};
