import type { JsonValue } from '@backstage/types';
import {
  type SettingInUse,
  settingPath,
  valueAt,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import isEqual from 'lodash/isEqual';
import { useRef } from 'react';
import { setAt } from '../schema/setAt';
import { useFormWrite } from '../useFormWrite';
import type { CatalogueProps } from './types';

/**
 * Takes the answers to settings that the form no longer shows out of the file,
 * and puts them back with their component. What is in Git stays.
 */
export function useUnusedSettings(
  { components, whole }: CatalogueProps,
  inUse: SettingInUse[],
): void {
  const aside = useRef(new Map<string, JsonValue | undefined>()).current;
  // An effect, as choosing a preset switches components off too.
  useFormWrite(() => {
    const used = new Set(inUse.map(({ setting }) => setting));
    let next = whole.manifest;
    for (const setting of components.catalogue.settings) {
      const path = settingPath({ components }, setting);
      const [now, old] = [whole.manifest, whole.previous].map(each =>
        valueAt(each, path),
      );
      if (!used.has(setting) && !isEqual(now, old)) {
        aside.set(setting.path, now);
        next = setAt(next, path, old);
      } else if (used.has(setting) && aside.has(setting.path)) {
        next = isEqual(now, old)
          ? setAt(next, path, aside.get(setting.path))
          : next;
        aside.delete(setting.path);
      }
    }
    if (next !== whole.manifest) {
      whole.onChange(next);
    }
  });
}
