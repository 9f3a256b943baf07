import { z } from 'zod/v3';
import { MAX_WAVE_SIZE } from '../../engine/flows/change/planWave';
import type { ChangeRequest } from '../../engine/generated/requests';
import { WAIT_GOALS } from '../../engine/status/waitGoals';
import { jsonObject, optionalFlag, optionalList, optionalText } from './fields';
import { fleetFilterSchema, lenientFilter } from './fleetFilterSchema';
import { parseBody } from './parseBody';

// Only the outline: the plan checks the values, and explains itself better.
export const changeRequestSchema = z
  .object({
    resources: optionalList(
      'Each as `<target>/<profile>/<namespace>/<name>`. Give these or a filter',
    ),
    filter: fleetFilterSchema
      .optional()
      .describe(
        'The fleet page’s filters. An empty one selects all that you may read',
      ),
    except: optionalList(
      'Names, or whole references, to leave out of the selection',
    ),
    patch: jsonObject()
      .optional()
      .describe(
        'A JSON merge patch over `spec`, `metadata.labels` and `metadata.annotations`. Null removes a field. An object in place of a keyed list patches its items, by key. Under `components`, true or false by id switches components of any kind',
      ),
    owner: optionalText('The group to hand them over to'),
    seen: z
      .record(jsonObject())
      .optional()
      .describe(
        'By resource, then by path: the values that the requester saw. No other value is replaced',
      ),
    previewDigest: optionalText(
      'That of a plan. Nothing is changed that it did not show',
    ),
    confirm: optionalFlag(
      'Accepts that workloads or machines are deleted, or Applications removed',
    ),
    skipRefused: optionalFlag(
      'Goes ahead without the resources that are refused',
    ),
    waveSize: z
      .number()
      .int()
      .min(1)
      .max(MAX_WAVE_SIZE)
      .optional()
      .describe(
        'Changes only so many. The same request takes the next ones once these are ready',
      ),
    checkLater: optionalFlag(
      'Checks the resources of later waves now, and not only when their turn comes',
    ),
    waitFor: z
      .enum(WAIT_GOALS)
      .optional()
      .describe(
        'What a cluster with the change must be before the next wave: `registered`, or with its components `healthy` too. By default healthy where Argo CD is read. Given by name, healthy is refused elsewhere',
      ),
  })
  .strict()
  .describe('The input of the `clusterRegistration:change` action');

const lenient = changeRequestSchema.extend({
  filter: lenientFilter.optional(),
});

export function parseChangeRequest(body: unknown): ChangeRequest {
  return parseBody(lenient, body);
}
