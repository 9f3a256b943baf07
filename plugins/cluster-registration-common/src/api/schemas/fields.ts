import type { JsonObject } from '@backstage/types';
// Neither the scaffolder nor the actions registry takes a schema of Zod 4.
import { z } from 'zod/v3';

// These are functions because a schema that is used twice becomes a $ref in
// JSON Schema, which not every model follows.

export const optionalText = (what: string): z.ZodOptional<z.ZodString> =>
  z.string().optional().describe(what);

export const optionalList = (
  what: string,
): z.ZodOptional<z.ZodArray<z.ZodString>> =>
  z.array(z.string()).optional().describe(what);

export const optionalFlag = (what: string): z.ZodOptional<z.ZodBoolean> =>
  z.boolean().optional().describe(what);

export function jsonObject(): z.ZodType<JsonObject> {
  // Zod would drop this key without a word.
  const key = z.string().refine(name => name !== '__proto__', 'Is not allowed');
  return z.record(key, z.any());
}
