import type { Finding } from '../../../engine/findings/Finding';
import { resolveRegistration } from '../settings/resolveRegistration';
import { checkComponents } from './checkComponents';
import { checkComponentSettings } from './checkComponentSettings';
import { checkEnvironment } from './checkEnvironment';
import { checkIneffective } from './checkIneffective';
import { checkNeeds } from './checkNeeds';
import { checkPool } from './checkPool';
import type { LiveRegistration, RegistrationEnvironment } from '../types';

/**
 * Finds what the schema cannot, in a manifest that the schema accepts.
 *
 * @param environment - Undefined when it is not known. A value that it might
 * hold is then reported as not checked, instead of missing.
 */
export function checkRegistration(
  manifest: LiveRegistration,
  environment: RegistrationEnvironment | undefined,
): Finding[] {
  const registration = resolveRegistration(manifest, environment);
  return [
    checkEnvironment,
    checkPool,
    checkComponents,
    checkNeeds,
    checkComponentSettings,
    checkIneffective,
  ].flatMap(check => check(registration));
}
