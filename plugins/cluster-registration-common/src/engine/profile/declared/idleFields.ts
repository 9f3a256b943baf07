import type { JsonObject } from '@backstage/types';
import { applyDefaults } from '../../schema/applyDefaults';
import type { ProfileData } from '../Profile';
import { holds } from './expressions';

/** The paths of the conditional fields that do not apply to a manifest. */
export function idleFields(
  manifest: JsonObject,
  { fields = {}, schema }: ProfileData,
): string[] {
  const self = applyDefaults(manifest, schema);
  return Object.keys(fields).filter(
    path => !holds(fields[path].when, { self }, schema),
  );
}
