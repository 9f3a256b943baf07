import type { JsonObject } from '@backstage/types';
import { useLayoutEffect } from 'react';
import type { FieldProps } from '../types';

export type MetadataMap = 'labels' | 'annotations';

/** A field can write only its own value, so these two lend their `onChange` to the Spec field, which asks for all three. */
export const metadataWriters = new Map<
  MetadataMap,
  (value: JsonObject | undefined) => void
>();

function metadataField(
  map: MetadataMap,
): (props: FieldProps<JsonObject>) => null {
  return function MetadataField({ onChange }) {
    useLayoutEffect(() => {
      metadataWriters.set(map, onChange);
      return () => void metadataWriters.delete(map);
    }, [onChange]);
    return null;
  };
}

export const LabelsField = metadataField('labels');
export const AnnotationsField = metadataField('annotations');
