import type { Finding } from '../../engine/findings/Finding';
import { checkComponents } from './checks/checkComponents';
import { checkComponentSettings } from './checks/checkComponentSettings';
import { checkEnvironment } from './checks/checkEnvironment';
import { checkIneffective } from './checks/checkIneffective';
import { checkNeeds } from './checks/checkNeeds';
import { checkPool } from './checks/checkPool';
import { enabledComponents } from './enabledComponents';
import { resolveSettings } from './resolveSettings';
import type { RegistrationEnvironment, RegistrationWithStatus } from './types';

/**
 * Finds what the schema cannot, in a manifest that the schema accepts.
 *
 * @param environment - Undefined when it is not known. A value that it might
 * hold is then reported as not checked, instead of missing.
 */
export function checkRegistration(
  manifest: RegistrationWithStatus,
  environment: RegistrationEnvironment | undefined,
): Finding[] {
  const spec = manifest.spec ?? {};
  const settings = resolveSettings(manifest, environment);
  const enabled = enabledComponents(spec);
  const environmentKnown = environment !== undefined;
  return [
    ...checkEnvironment(spec, environment),
    ...checkPool(spec, settings, environmentKnown),
    ...checkComponents(manifest.metadata.name, enabled),
    ...checkNeeds(spec, settings, enabled, environmentKnown),
    ...checkComponentSettings(settings, enabled, environmentKnown),
    ...checkIneffective(spec, settings, enabled),
  ];
}
