import { z } from 'zod/v3';
import { optionalList, optionalText } from '../../../api/schemas/fields';
import { parseBody } from '../../../api/schemas/parseBody';
import type { ImportRequest } from './generated/requests';
import { secretMetadataIn } from './secretMetadata';

const MAX_NAMES = 200;
const NAME = /^[a-z0-9][a-z0-9.-]{0,252}$/;

export const secretMetadataSchema = z
  .object({
    name: z.string(),
    namespace: z.string().optional(),
    labels: z.record(z.string()).default({}),
    annotations: z.record(z.string()).default({}),
  })
  .strict()
  .describe(
    'What may be known of an Argo CD cluster Secret. Its data has no place here',
  );

export const importRequestSchema = z
  .object({
    // JSON Schema has no refinements, so the scaffolder leaves these to the backend and its words.
    names: z
      .array(
        z
          .string()
          .refine(
            name => NAME.test(name),
            'That is not the name of a resource',
          ),
      )
      .refine(names => names.length > 0, 'Name at least one cluster')
      .refine(
        names => names.length <= MAX_NAMES,
        `Import at most ${MAX_NAMES} clusters at a time`,
      )
      .describe('The ClusterbookClusters’ names'),
    owner: z
      .string()
      .describe(
        'The group that will own them, as `payments` or `group:default/payments`',
      ),
    namespace: optionalText('May be left out if the owner has only one'),
    target: optionalText(
      'The id of a configured target. Defaults to the first',
    ),
    accept: optionalList(
      'The differences to go ahead with, each as `<name>:<path>`',
    ),
    secrets: z
      .array(secretMetadataSchema)
      .optional()
      .describe('The metadata of their Argo CD Secrets'),
    previewDigest: optionalText(
      'That of a plan. A step or a file that the plan did not show is refused',
    ),
  })
  .strict()
  .describe('The values of the `import-clusters` template');

// A form asks for a plan before the owner is chosen.
const incomplete = importRequestSchema.extend({
  owner: z.string().default(''),
});

export function parseImportRequest(body: unknown): ImportRequest {
  const request = parseBody(incomplete, body);
  return {
    ...request,
    namespace: request.namespace || undefined,
    secrets: request.secrets?.flatMap(secretMetadataIn),
  };
}
