import { InputError } from '@backstage/errors';
import type { JsonObject } from '@backstage/types';
import {
  type CreateRequest,
  formatPath,
  isJsonObject,
} from '@cluster-registration/backstage-plugin-cluster-registration-common';
import { z } from 'zod';

const jsonObject = z.custom<JsonObject>(
  isJsonObject,
  'Must be a set of fields',
);

// Only the outline: the plan judges the values, and explains itself better.
const createRequest = z.strictObject({
  name: z.string().default(''),
  namespace: z.string().optional(),
  owner: z.string().default(''),
  spec: jsonObject.optional(),
  preset: z.string().optional(),
  profile: z.string().optional(),
  target: z.string().optional(),
  description: z.string().optional(),
  labels: jsonObject.optional(),
  annotations: jsonObject.optional(),
});

export function parseCreateRequest(body: unknown): CreateRequest {
  const result = createRequest.safeParse(body);
  if (!result.success) {
    const problems = result.error.issues.map(
      ({ path, message }) =>
        `${formatPath(path.map(String)) || 'request'}: ${message}.`,
    );
    throw new InputError(problems.join(' '));
  }
  return result.data;
}
