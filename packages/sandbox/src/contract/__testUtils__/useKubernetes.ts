import { readFileSync } from 'node:fs';
import { inCheckout } from '../../checkout';
import { parseManifests } from '../../kubernetes/readManifests';
import { borrowKubernetes } from '../../shared/borrowKubernetes';

export const manifestsIn = (...path) => {
  const file = inCheckout(...path);
  return parseManifests(readFileSync(file, 'utf8'), file);
};

/** A real API server that serves the shipped XRDs and the operator's kinds. */
export function useKubernetes() {
  const running = {};
  beforeAll(async () => {
    Object.assign(running, await borrowKubernetes('kinds'));
  }, 90_000);
  afterAll(() => running.stop?.(), 30_000);
  return running;
}
