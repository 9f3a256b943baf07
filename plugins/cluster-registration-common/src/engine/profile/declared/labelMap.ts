import type { JsonObject } from '@backstage/types';
import type { ProfileComponents } from '../../components/Catalogue';
import { catalogueLabels, componentsOn } from '../../components/labels';
import { formatPath, isWithin } from '../../findings/fieldPath';
import type { Finding } from '../../findings/Finding';
import { checkMap } from '../../manifest/checkMetadata';
import { patchOfFields, valueAt } from '../../manifest/fields';
import { applyMergePatch, own } from '../../manifest/json';
import type { Manifest } from '../../manifest/types';
import { componentFeatures, fleetComponents } from '../componentHooks';
import type { Description } from '../hooks/Description';
import type { Privilege } from '../hooks/Privilege';
import type { Traits } from '../hooks/Traits';
import type { ProfileData } from '../Profile';
import { textEntries } from './argoCdCluster';

/** A profile's components, if labels switch them. A kind with typed toggles has code for all that follows. */
export function labelMapOf({
  components,
}: Pick<ProfileData, 'components'>): ProfileComponents | undefined {
  return components?.toggles ? undefined : components;
}

/** The maps inside `spec`, with their paths. To its schema they hold any text. */
function nestedMaps(components: ProfileComponents) {
  return (['labels', 'annotations'] as const).flatMap(map => {
    const at = components[map];
    return at?.[0] === 'spec' ? { map, at } : [];
  });
}

export function checkLabelMap(
  components: ProfileComponents,
  manifest: JsonObject,
): Finding[] {
  return nestedMaps(components).flatMap(({ map, at }) =>
    checkMap(map, valueAt(manifest, at), at),
  );
}

export function labelMapTraits(
  components: ProfileComponents,
  manifest: Manifest,
): Traits {
  return {
    components: fleetComponents(
      components.catalogue,
      componentsOn({ components }, manifest),
    ),
    labels: textEntries(components, manifest, 'labels'),
  };
}

export function labelMapPrivileges(
  components: ProfileComponents,
  manifest: Manifest,
): Privilege[] {
  return Object.entries(textEntries(components, manifest, 'labels')).map(
    ([key, value]) => ({
      path: formatPath([...components.labels, key]),
      label: { key, value },
    }),
  );
}

/**
 * Writes "off" in place of removing a switch. A controller removes only the labels
 * that it wrote, which those of a Secret that it took over are not.
 */
export function withSwitchesKept(
  components: ProfileComponents,
  manifest: Manifest,
  previous?: Manifest,
): Manifest {
  if (!previous) return manifest;
  const { groups, components: all } = components.catalogue;
  const [before, after] = [previous, manifest].map(each =>
    textEntries(components, each, 'labels'),
  );
  const fields = [
    ...groups.flatMap(({ umbrella }) => umbrella ?? []),
    ...all.filter(({ optIn }) => optIn),
  ].flatMap(({ label, values: { on, off } }) =>
    off !== undefined &&
    own(before, label) === on &&
    own(after, label) === undefined
      ? { segments: [...components.labels, label], value: off }
      : [],
  );
  return fields.length
    ? (applyMergePatch(manifest, patchOfFields(fields)) as Manifest)
    : manifest;
}

/** Lists the components that are on, and in place of each map its other entries. */
export function describeLabelMap(
  components: ProfileComponents,
  manifest: Manifest,
  fields: Description['settings'],
): Pick<Description, 'features' | 'settings'> {
  const { catalogue } = components;
  const enabled = componentsOn({ components }, manifest);
  const maps = nestedMaps(components);
  const switches = new Set(catalogueLabels(catalogue));
  const entries = maps.flatMap(({ map, at }) =>
    Object.entries(textEntries(components, manifest, map))
      .filter(([key]) => map === 'annotations' || !switches.has(key))
      .map(([key, value]) => ({
        label: `${map === 'labels' ? 'Label' : 'Annotation'} ${key}`,
        value,
        source: 'chosen',
        path: formatPath([...at, key]),
      })),
  );
  return {
    features: componentFeatures(catalogue, enabled),
    settings: [
      ...fields.filter(
        ({ path = '' }) =>
          !maps.some(({ at }) => isWithin(path, formatPath(at))),
      ),
      ...entries,
    ],
  };
}
