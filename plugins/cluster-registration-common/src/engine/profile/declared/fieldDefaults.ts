import type { JsonObject, JsonValue } from '@backstage/types';
import { parsePath } from '../../findings/fieldPath';
import { applyMergePatch } from '../../manifest/json';
import { applyDefaults } from '../../schema/applyDefaults';
import type { ProfileData } from '../Profile';
import { holds, valueOf } from './expressions';
import { firstValueAt } from '../../manifest/fieldPatterns';

/** The values that the profile gives a new manifest's fields, by path. */
export function fieldDefaults(
  manifest: JsonObject,
  { fields = {}, schema, type }: ProfileData,
): Record<string, JsonValue> {
  const variables = { self: applyDefaults(manifest, schema) };
  const declared = Object.fromEntries(
    Object.entries(fields).flatMap(([path, field]) => {
      const value = field.defaultExpression
        ? valueOf(field.defaultExpression, variables, schema)
        : field.default;
      return value !== undefined && holds(field.when, variables, schema)
        ? [[path, value]]
        : [];
    }),
  );
  return { ...declared, ...type.only };
}

/** Unlike a schema's defaults, these are written out: the API server does not know them. */
export function withFieldDefaults<T extends JsonObject>(
  manifest: T,
  profile: ProfileData,
): T {
  if (!profile.fields) {
    return manifest;
  }
  return Object.entries(fieldDefaults(manifest, profile))
    .filter(([path]) => firstValueAt(manifest, path) === undefined)
    .reduce((filled, [path, value]) => {
      const patch = parsePath(path).reduceRight<JsonValue>(
        (inner, key) => ({ [key]: inner }),
        value,
      );
      // The manifest goes on top, so that a parent of the wrong type stays to be reported.
      return applyMergePatch(patch as JsonObject, filled) as T;
    }, manifest);
}
