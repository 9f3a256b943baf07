import type { Finding } from '../../../engine/findings/Finding';
import type { ResolvedRegistration } from '../settings/resolveRegistration';
import { checkChosenComponents } from './checkChosenComponents';
import { checkEnvironment } from './checkEnvironment';
import { checkIneffective } from './checkIneffective';
import { checkPool } from './checkPool';

/**
 * Finds what the schema cannot, in a manifest that the schema accepts.
 *
 * While the environment is not known, a value that it might hold is reported
 * as not checked, instead of missing.
 */
export function checkRegistration(
  registration: ResolvedRegistration,
): Finding[] {
  return [
    checkEnvironment,
    checkPool,
    checkChosenComponents,
    checkIneffective,
  ].flatMap(check => check(registration));
}
