import {
  crdFromXrd,
  loadConfigurations,
} from '@cluster-registration/crossplane';
import { readFileSync } from 'node:fs';
import { inCheckout } from '../../checkout';
import { installCrds } from '../../kubernetes/installCrds';
import { parseManifests } from '../../kubernetes/readManifests';
import { startKubernetes } from '../../kubernetes/startKubernetes';

export const manifestsIn = (...path) => {
  const file = inCheckout(...path);
  return parseManifests(readFileSync(file, 'utf8'), file);
};

/** A real API server that serves the shipped XRDs and the operator's kinds. */
export function useKubernetes() {
  const running = {};
  beforeAll(async () => {
    Object.assign(running, await startKubernetes());
    await installCrds(running.client, [
      ...loadConfigurations().map(({ xrd }) => crdFromXrd(xrd)),
      ...manifestsIn('packages/sandbox/manifests/crds/clusterbook.yaml'),
    ]);
  }, 90_000);
  afterAll(() => running.stop?.(), 30_000);
  return running;
}
