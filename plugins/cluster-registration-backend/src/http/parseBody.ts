import { InputError } from '@backstage/errors';
import type { JsonObject } from '@backstage/types';
import {
  formatPath,
  isJsonObject,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { pick } from 'lodash';
import { z } from 'zod';
import { refusal } from '../flows/refusal';
import { type Limits, REQUEST_LIMITS, checkInput } from './checkInput';

export const jsonObject = z.custom<JsonObject>(
  isJsonObject,
  'Must be a set of fields',
);

// These say something of each resource, so they grow with the fleet.
const LISTS = ['resources', 'except', 'seen', 'secrets'];
const LIST_LIMITS: Limits = { values: 50_000, characters: Infinity };
const MAX_PROBLEMS = 20;

/** Every body and query comes in here, so no later step meets one past the limits. */
export function parseBody<T>(outline: z.ZodType<T>, body: unknown): T {
  const problem =
    checkInput(body, REQUEST_LIMITS, LISTS) ??
    checkInput(pick(body, LISTS), LIST_LIMITS);
  if (problem) {
    throw refusal([problem]);
  }
  const result = outline.safeParse(body);
  if (!result.success) {
    const problems = result.error.issues
      .slice(0, MAX_PROBLEMS)
      .map(
        ({ path, message }) =>
          `${formatPath(path.map(String)) || 'request'}: ${message}.`,
      );
    throw new InputError(problems.join(' '));
  }
  return result.data;
}
