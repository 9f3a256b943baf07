import type { Finding } from '../../../engine/findings/Finding';
import { checkComponents } from './checkComponents';
import { checkComponentSettings } from './checkComponentSettings';
import { checkEnvironment } from './checkEnvironment';
import { checkIneffective } from './checkIneffective';
import { checkNeeds } from './checkNeeds';
import { checkPool } from './checkPool';
import { enabledComponents } from '../settings/enabledComponents';
import { resolveSettings } from '../settings/resolveSettings';
import type { RegistrationEnvironment, RegistrationWithStatus } from '../types';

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
