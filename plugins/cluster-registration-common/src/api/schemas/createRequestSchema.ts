import { z } from 'zod/v3';
import type { CreateRequest } from '../../engine/generated/requests';
import { jsonObject, optionalText } from './fields';
import { parseBody } from './parseBody';

// Only the outline: the plan checks the values, and explains itself better.
export const createRequestSchema = z
  .object({
    name: z.string().describe('Lower-case letters, digits and hyphens'),
    namespace: optionalText('May be left out if the owner has only one'),
    owner: z
      .string()
      .describe(
        'The group that owns it, as `payments` or `group:default/payments`',
      ),
    spec: jsonObject()
      .optional()
      .describe('The manifest’s spec, as a JSON merge patch over the preset’s'),
    components: jsonObject()
      .optional()
      .describe(
        'Switches components over all of that: true or false by id, as in `{ "security.kyverno": true }`',
      ),
    preset: optionalText('The id of a configured preset'),
    profile: optionalText(
      'The id of a profile. Defaults to `cluster-registration`',
    ),
    target: optionalText(
      'The id of a configured target. Defaults to the first',
    ),
    description: optionalText('What it is for, shown in the catalog'),
    labels: jsonObject()
      .optional()
      .describe(
        'The manifest’s own labels, over the preset’s. Null removes one',
      ),
    annotations: jsonObject()
      .optional()
      .describe('The manifest’s own annotations, in the same way'),
  })
  .strict()
  .describe('The values of the `register-cluster` template');

// A form asks for a plan before these are filled in.
const incomplete = createRequestSchema.extend({
  name: z.string().default(''),
  owner: z.string().default(''),
});

export function parseCreateRequest(body: unknown): CreateRequest {
  return parseBody(incomplete, body);
}
