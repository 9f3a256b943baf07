import type { JsonObject, JsonValue } from '@backstage/types';
import isEqual from 'lodash/isEqual';
import mapValues from 'lodash/mapValues';
import { applyDefaults } from '../../schema/applyDefaults';
import type { ProfileData } from '../Profile';
import { holds } from './expressions';
import { firstValueAt } from '../../manifest/fieldPatterns';
import type { ProfileReference } from '../Declarations';

/** Values by the paths of a reference's `fill`. */
export type ReferenceValues = Record<string, JsonValue | undefined>;

/** A reference as one manifest makes it. */
export type MadeReference = {
  reference: ProfileReference;
  values: ReferenceValues;
  /** Whether the first field is set, which is the one that names the other resource. */
  isSet: boolean;
};

/** The references that apply to a manifest, each with the values that it holds. */
export function referencesOf(
  manifest: JsonObject,
  { references = [], schema }: ProfileData,
): MadeReference[] {
  const self = references.length ? applyDefaults(manifest, schema) : manifest;
  return references
    .filter(({ when }) => holds(when, { self }, schema))
    .map(reference => {
      const values = mapValues(reference.fill, (_, path) =>
        firstValueAt(self, path),
      );
      const [first] = Object.values(values);
      return { reference, values, isSet: first !== undefined };
    });
}

/** What a resource would fill a reference with. */
export function offeredValues(
  resource: JsonObject,
  { fill }: ProfileReference,
): ReferenceValues {
  return mapValues(fill, source => firstValueAt(resource, source));
}

/** Whether these are the values of the resource that a manifest names. */
export function namesSame(
  made: ReferenceValues,
  offered: ReferenceValues,
): boolean {
  const [first] = Object.keys(made);
  return made[first] !== undefined && isEqual(made[first], offered[first]);
}
