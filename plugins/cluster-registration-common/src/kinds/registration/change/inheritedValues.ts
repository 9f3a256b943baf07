import { formatPath } from '../../../engine/findings/fieldPath';
import { quote, warningAt } from '../../../engine/findings/findings';
import type { Consequence } from '../../../engine/profile/hooks/Consequence';
import { COMPONENT_SETTINGS } from '../catalogue';
import { type Resolved, resolveSettings } from '../settings/resolveSettings';
import type { RegistrationState } from './RegistrationState';

type InheritableField = {
  path: string;
  title: string;
  resolved?: Resolved<string>;
};

/** The fields for which the environment can hold a value. */
function inheritable({
  manifest,
  environment,
}: RegistrationState): InheritableField[] {
  const settings = resolveSettings(manifest, environment);
  const setting = (
    path: string,
    resolved?: Resolved<string>,
  ): InheritableField => ({
    path: `spec.${path}`,
    title: `The setting ${path}`,
    resolved,
  });
  const keys = (noun: 'label' | 'annotation'): InheritableField[] =>
    Object.entries(settings[`${noun}s`]).map(([key, value]) => ({
      path: formatPath(['spec', `${noun}s`, key]),
      title: `The ${noun} ${key}`,
      resolved: {
        value,
        source: Object.hasOwn(manifest.spec?.[`${noun}s`] ?? {}, key)
          ? 'manifest'
          : 'environment',
      },
    }));
  return [
    ...keys('label'),
    ...keys('annotation'),
    ...COMPONENT_SETTINGS.map(({ path }) =>
      setting(`settings.${path}`, settings.componentSettings[path]),
    ),
    setting('providerConfigRef', settings.providerConfigRef),
    setting('argocdNamespace', settings.argocdNamespace),
    setting('network.key', settings.pool),
    setting('network.providerConfig', settings.networkProviderConfig),
  ];
}

/** A value that is removed from the file is not unset where the environment has one. */
export function inheritedValues(
  before: RegistrationState,
  after: RegistrationState,
): Consequence[] {
  const written = inheritable(before)
    .filter(({ resolved }) => resolved?.source === 'manifest')
    .map(({ path }) => path);
  return inheritable(after).flatMap(
    ({ path, title, resolved }): Consequence[] =>
      resolved?.source === 'environment' && written.includes(path)
        ? [
            warningAt(
              path,
              'falls-back',
              `${title} is removed from the file, so the environment’s value applies: ${quote(resolved.value)}.`,
            ),
          ]
        : [],
  );
}
