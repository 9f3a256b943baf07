import { formatPath } from '../../../engine/findings/fieldPath';
import { quote, warningAt } from '../../../engine/findings/findings';
import type { Consequence } from '../../../engine/profile/hooks/Consequence';
import type { ResolvedRegistration } from '../settings/resolveRegistration';
import type { Resolved } from '../settings/resolveSettings';

type InheritableField = {
  path: string;
  title: string;
  resolved?: Resolved<string>;
};

/** The fields for which the environment can hold a value. */
function inheritable(settings: ResolvedRegistration): InheritableField[] {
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
        source: Object.hasOwn(settings.spec[`${noun}s`] ?? {}, key)
          ? 'manifest'
          : 'environment',
      },
    }));
  return [
    ...keys('label'),
    ...keys('annotation'),
    ...settings.components.catalogue.settings.map(({ path }) =>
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
  before: ResolvedRegistration,
  after: ResolvedRegistration,
): Consequence[] {
  const written = inheritable(before)
    .filter(({ resolved }) => resolved?.source === 'manifest')
    .map(({ path }) => path);
  return inheritable(after)
    .filter(
      ({ path, resolved }) =>
        resolved?.source === 'environment' && written.includes(path),
    )
    .map(({ path, title, resolved }) =>
      warningAt(
        path,
        'falls-back',
        `${title} is removed from the file, so the environment’s value applies: ${quote(resolved?.value)}.`,
      ),
    );
}
