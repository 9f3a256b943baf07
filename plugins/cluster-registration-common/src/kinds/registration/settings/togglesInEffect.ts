import type { JsonObject } from '@backstage/types';
import type { Catalogue } from '../../../engine/components/Catalogue';
import { isSelectedBy, isSwitchedOn } from '../../../engine/components/labels';
import { AUTO_PROJECT_LABEL } from '../catalogue/reservedKeys';

/** Whether the ApplicationSets take each switch for on, as "true" or "false" by its label. */
export function togglesInEffect(
  labels: JsonObject,
  { groups, components }: Catalogue,
): Record<string, string> {
  return Object.fromEntries(
    [
      [AUTO_PROJECT_LABEL, labels[AUTO_PROJECT_LABEL] === 'true'],
      ...groups.flatMap(({ umbrella }) =>
        umbrella ? [[umbrella.label, isSwitchedOn(umbrella, labels)]] : [],
      ),
      ...components.map(each => [each.label, isSelectedBy(each, labels)]),
    ].map(([label, on]) => [label, String(on)]),
  );
}
