import { InputError } from '@backstage/errors';
import type { JsonObject } from '@backstage/types';
import {
  formatPath,
  isJsonObject,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { z } from 'zod';

export const jsonObject = z.custom<JsonObject>(
  isJsonObject,
  'Must be a set of fields',
);

export function parseBody<T>(outline: z.ZodType<T>, body: unknown): T {
  const result = outline.safeParse(body);
  if (!result.success) {
    const problems = result.error.issues.map(
      ({ path, message }) =>
        `${formatPath(path.map(String)) || 'request'}: ${message}.`,
    );
    throw new InputError(problems.join(' '));
  }
  return result.data;
}
