import { PHASES } from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
// The actions registry takes no schema of Zod 4.
import { z } from 'zod/v3';

export const RESOURCE_FORM =
  'A name, or <target>/<profile>/<namespace>/<name> as list gives it';

// A schema that is used twice becomes a $ref, which not every model follows.
const anyOf = (what: string): z.ZodOptional<z.ZodArray<z.ZodString>> =>
  z.array(z.string()).optional().describe(what);

export const filter = z
  .object({
    search: z
      .string()
      .optional()
      .describe(
        'Words that must all occur in the name, namespace, owner, description, pool, facts or labels',
      ),
    phase: z
      .array(z.enum(PHASES as [string, ...string[]]))
      .optional()
      .describe('Any of these phases'),
    owner: anyOf('Any of these groups, such as payments'),
    namespace: anyOf('Any of these namespaces'),
    pool: anyOf('Any of these address pools'),
    component: anyOf('Components that must all be on, such as cicd.tekton'),
    label: anyOf('Such as env=dev. Each key must have one of its values'),
    target: anyOf('Any of these targets'),
    profile: anyOf('Any of these profiles'),
  })
  .strict();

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

export const pullRequest = z.object({ url: z.string() });

export const result = z.enum(['created', 'updated', 'unchanged']);
