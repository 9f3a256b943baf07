import type { Finding } from '../../../engine/findings/Finding';
import { errorAt } from '../../../engine/findings/findings';
import { COMPONENT_SETTINGS } from '../catalogue';
import type { ResolvedRegistration } from '../settings/resolveRegistration';
import { notChecked } from './notChecked';

/** The values of `spec.settings` that an enabled component cannot do without. */
export function checkComponentSettings({
  componentSettings,
  enabled,
  environment,
}: ResolvedRegistration): Finding[] {
  const authMethod = componentSettings['vault.authMethod']?.value ?? 'token';
  return enabled.flatMap(({ id, title }) =>
    COMPONENT_SETTINGS.filter(
      ({ component, required, path }) =>
        component === id &&
        (required === 'always' || required === authMethod) &&
        !componentSettings[path],
    ).map((setting): Finding => {
      const path = `spec.settings.${setting.path}`;
      if (!environment) {
        return notChecked(path, `${title} needs ${setting.path}, which`);
      }
      return errorAt(
        path,
        'setting-missing',
        `${title} needs ${setting.path}, which is set neither here nor in the environment.`,
        `Set ${path}, or switch off ${title}.`,
      );
    }),
  );
}
