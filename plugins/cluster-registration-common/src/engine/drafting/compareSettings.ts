import { KubernetesValidatorFunctions as Kubernetes } from '@backstage/catalog-model';
import uniq from 'lodash/uniq';
import type { Catalogue, PlatformComponent } from '../components/Catalogue';
import { formatPath } from '../findings/fieldPath';
import { someNames } from '../findings/someNames';
import { needsEntry, pathOf } from './compareComponent';
import { type Drift, drift } from './Drift';
import type { Route } from './routesOf';

function findUnoffered(
  { settings, provided }: Catalogue,
  component: PlatformComponent,
  routes: Route[],
): Drift[] {
  const { id } = component;
  const unoffered = routes.flatMap(({ name, set }) =>
    set.installation.uses.flatMap(({ map, key, required }) => {
      const setting = settings.find(({ annotation }) => annotation === key);
      const isOffered =
        setting && (setting.readBy.length === 0 || setting.readBy.includes(id));
      return map === 'annotations' &&
        key &&
        Kubernetes.isValidLabelKey(key) &&
        !isOffered &&
        !provided.annotations.includes(key) &&
        !needsEntry(component, map, key)
        ? [{ name, key, required, setting }]
        : [];
    }),
  );
  const path = pathOf(component);
  const optional = uniq(
    unoffered.flatMap(each => (each.required ? [] : each.key)),
  );
  return [
    ...unoffered
      .filter(({ required }) => required)
      .map(({ name, key, setting }) =>
        drift(
          'setting-missing',
          { path, set: name },
          `The set ${name} reads the annotation ${key} with no fallback, and ${id} has no setting for it.`,
          setting
            ? `Add it to the readBy of ${setting.path}.`
            : 'Add one, or list it under provided.annotations.',
        ),
      ),
    ...(optional.length > 0
      ? [
          drift(
            'could-say-more',
            { path },
            `The sets of ${id} can also take ${someNames(optional, 3)}.`,
            'Add a setting for each that the form should offer.',
          ),
        ]
      : []),
  ];
}

/** Compares the settings with the annotations that each component's sets read. */
export function compareSettings(
  catalogue: Catalogue,
  routesOf: (id: string) => Route[],
): Drift[] {
  const mayRead = (id: string, annotation: string): boolean =>
    // A component without sets is reported as such.
    routesOf(id).length === 0 ||
    routesOf(id).some(({ set }) =>
      set.installation.uses.some(
        ({ map, key = annotation }) =>
          map === 'annotations' && key === annotation,
      ),
    );
  return [
    ...catalogue.components.flatMap(each =>
      findUnoffered(catalogue, each, routesOf(each.id)),
    ),
    ...catalogue.settings
      .filter(
        ({ readBy, annotation }) =>
          readBy.length > 0 && !readBy.some(id => mayRead(id, annotation)),
      )
      .map(({ path, annotation, readBy }) =>
        drift(
          'setting-unread',
          { path: formatPath(['settings', path]) },
          `No set of ${someNames(readBy)} reads the annotation ${annotation}.`,
          'Correct the setting, or remove it.',
        ),
      ),
  ];
}
