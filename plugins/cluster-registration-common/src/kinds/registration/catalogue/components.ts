import { cicd } from './cicd';
import { kind } from './kind';
import { network } from './network';
import { security } from './security';
import { storage } from './storage';
import type { PlatformComponent } from './types';

/**
 * Every toggle. The XRD, the Composition and the docs are generated from this
 * list: run `npm run generate` after changing it.
 */
export const COMPONENTS: readonly PlatformComponent[] = [
  ...cicd,
  ...network,
  ...storage,
  ...security,
  ...kind,
];
