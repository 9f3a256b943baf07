import { InputError } from '@backstage/errors';
import { formatPath } from '@cluster-registration/backstage-plugin-cluster-registration-common';
import type { z } from 'zod';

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
