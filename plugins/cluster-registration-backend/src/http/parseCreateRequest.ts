import type { CreateRequest } from '@cluster-registration/backstage-plugin-cluster-registration-common';
import { z } from 'zod';
import { jsonObject, parseBody } from './parseBody';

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
  return parseBody(createRequest, body);
}
