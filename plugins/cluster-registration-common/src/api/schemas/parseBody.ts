import { InputError } from '@backstage/errors';
import pick from 'lodash/pick';
import type { z } from 'zod/v3';
import { formatPath } from '../../engine/findings/fieldPath';
import { formatFinding, quote } from '../../engine/findings/findings';
import { type Limits, checkInput } from './checkInput';

/** What a request may say of one resource. Kubernetes takes 256 KiB of annotations. */
const REQUEST_LIMITS: Limits = { values: 5_000, characters: 300_000 };

// These say something of each resource, so they grow with the fleet.
const LISTS = ['resources', 'except', 'seen', 'secrets'];
const LIST_LIMITS: Limits = { values: 50_000, characters: Infinity };
const MAX_PROBLEMS = 20;

function explain(issue: z.ZodIssue): string {
  switch (issue.code) {
    case 'invalid_type':
      return `Invalid input: expected ${issue.expected}, received ${issue.received}.`;
    case 'unrecognized_keys':
      return `Unrecognized key: ${issue.keys.map(quote).join(', ')}.`;
    default:
      return issue.message.replace(/[^.?]$/, '$&.');
  }
}

/** Every body comes in here, so no later step meets one past the limits. */
export function parseBody<T>(
  schema: z.ZodType<T, z.ZodTypeDef, unknown>,
  body: unknown,
): T {
  const problem =
    checkInput(body, REQUEST_LIMITS, LISTS) ??
    checkInput(pick(body, LISTS), LIST_LIMITS);
  if (problem) {
    throw Object.assign(new InputError(formatFinding(problem)), {
      findings: [problem],
    });
  }
  const { data, error } = schema.safeParse(body);
  if (error) {
    const problems = error.issues
      .slice(0, MAX_PROBLEMS)
      .map(
        issue => `${formatPath(issue.path) || 'request'}: ${explain(issue)}`,
      );
    throw new InputError(problems.join(' '));
  }
  return data;
}
