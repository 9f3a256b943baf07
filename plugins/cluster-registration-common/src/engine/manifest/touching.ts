import type { JsonObject } from '@backstage/types';
import { overlapping, parsePath } from '../findings/fieldPath';
import { fieldsOfPatch } from './fields';

type PathTest = (field: { path: string }) => boolean;

/** Makes a test of whether a field is one of these, lies inside one or holds one. */
export function touching(fields: { path: string }[]): PathTest {
  const overlaps = overlapping(fields.map(({ path }) => parsePath(path)));
  return ({ path }) => (path ? overlaps(parsePath(path)) : fields.length > 0);
}

/** The same for the fields that a merge patch names. */
export function touchedBy(patch: JsonObject): PathTest {
  const overlaps = overlapping(
    fieldsOfPatch(patch).map(({ segments }) => segments),
  );
  return ({ path }) => !path || overlaps(parsePath(path));
}
