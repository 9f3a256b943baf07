import { DEFAULT_CATALOGUE } from '../catalogue/defaultCatalogue';
import type { LiveRegistration, RegistrationEnvironment } from '../types';
import {
  type ResolvedRegistration,
  resolveRegistration,
} from './resolveRegistration';

/** For the form, until it has the target's catalogue. */
export function resolveWithDefault(
  manifest: LiveRegistration,
  environment: RegistrationEnvironment | undefined,
): ResolvedRegistration {
  return resolveRegistration(manifest, environment, DEFAULT_CATALOGUE);
}
