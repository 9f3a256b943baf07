import type { JsonValue } from '@backstage/types';
import {
  type InheritedValues,
  formatPath,
  parsePath,
  valueAt,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import type { ComponentsProps } from '../catalogue/types';
import { setAt } from '../schema/setAt';
import type { SpecEditorProps } from '../types';

/** Lets the ticks start from the labels and annotations that the profile gives a new manifest. */
export function overDefaults(
  { context, whole }: SpecEditorProps,
  defaults: Record<string, JsonValue>,
): Pick<ComponentsProps, 'inherited' | 'whole'> {
  const inherited: InheritedValues = {};
  let { manifest } = whole;
  for (const map of ['labels', 'annotations'] as const) {
    const at = context.profile.components?.[map];
    for (const [path, value] of Object.entries(at ? defaults : {})) {
      const segments = parsePath(path);
      if (formatPath(segments.slice(0, -1)) === formatPath(at!)) {
        inherited[map] = {
          ...inherited[map],
          [segments.at(-1)!]: String(value),
        };
      } else if (formatPath(segments) === formatPath(at!)) {
        // The first tick would otherwise replace the whole map.
        manifest = setAt(
          manifest,
          segments,
          valueAt(manifest, segments) ?? value,
        );
      }
    }
  }
  return { inherited, whole: { ...whole, manifest } };
}
