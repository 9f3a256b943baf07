import { z } from 'zod/v3';
import type { DecommissionRequest } from '../../engine/generated/requests';
import { optionalFlag, optionalText } from './fields';
import { parseBody } from './parseBody';

export const decommissionRequestSchema = z
  .object({
    resource: z.string().describe('As `<target>/<profile>/<namespace>/<name>`'),
    mode: optionalText(
      'The id of a mode, such as `keep`, `deregister` or `destroy`. Defaults to the one that is under way',
    ),
    confirm: z.string().describe('The resource’s name, once more'),
    previewDigest: optionalText(
      'That of the mode in a plan. A step or an effect that the plan did not show is refused',
    ),
    dryRun: optionalFlag('Says what would happen, and opens nothing'),
  })
  .strict()
  .describe('What `POST /decommissions` takes');

// The flow's own refusal says what to type.
const unconfirmed = decommissionRequestSchema.extend({
  confirm: z.string().default(''),
});

export function parseDecommissionRequest(body: unknown): DecommissionRequest {
  return parseBody(unconfirmed, body);
}
