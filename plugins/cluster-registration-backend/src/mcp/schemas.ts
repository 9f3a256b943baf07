import {
  type Impacted,
  describeImpact,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { mapValues } from 'lodash';
import { z } from 'zod/v3';

export const RESOURCE_FORM =
  'A name, or <target>/<profile>/<namespace>/<name> as list gives it';

/** The same schema, with words for an agent on some fields. */
export function reworded<Schema extends z.AnyZodObject>(
  schema: Schema,
  descriptions: { [Field in keyof Schema['shape']]?: string },
): Schema {
  const fields = mapValues(descriptions, (text, field) =>
    schema.shape[field].describe(text),
  );
  return schema.extend(fields) as z.AnyZodObject as Schema;
}

export const findings = z.array(
  z.object({
    severity: z
      .enum(['error', 'warning', 'info'])
      .describe('Only an error refuses a request'),
    code: z.string(),
    path: z.string().describe('The field, or empty for the whole request'),
    message: z.string(),
    hint: z.string().optional().describe('What to do about it'),
  }),
);

export const prerequisites = z
  .array(
    z.object({
      title: z.string(),
      text: z.string(),
      command: z.string().optional(),
    }),
  )
  .optional()
  .describe('What a person must provide outside the pull request');

const MAX_IMPACT_LINES = 40;

export const applications = z
  .array(z.string())
  .describe(
    'Which Applications Argo CD will create and remove. Show the user each removal',
  );

/** Removals come first, so they are the last to be cut off. */
export function applicationsOf(items: Impacted[]): string[] {
  const lines = describeImpact(items).map(({ text }) => text);
  const rest = lines.length - MAX_IMPACT_LINES;
  return rest > 0
    ? [...lines.slice(0, MAX_IMPACT_LINES), `And ${rest} more.`]
    : lines;
}

export const pullRequest = z.object({ url: z.string() });

export const result = z.enum(['created', 'updated', 'unchanged']);

export const argoCd = z.object({
  connection: z.enum(['reachable', 'unreachable', 'unknown']),
  components: z.array(
    z.object({
      id: z.string(),
      state: z
        .string()
        .describe(
          'Healthy, Progressing, Degraded, Failed, Missing, Removing or Unknown',
        ),
      version: z.string().optional(),
      message: z.string().optional().describe('Argo CD’s own words'),
    }),
  ),
});
