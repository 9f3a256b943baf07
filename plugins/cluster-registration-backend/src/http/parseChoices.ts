import type { Request } from 'express';
import { z } from 'zod';
import { parseBody } from './parseBody';

const choices = z.object({
  target: z.string().optional(),
  profile: z.string().optional(),
  namespace: z.string().optional(),
});

export type Choices = z.infer<typeof choices>;

/** What a query chooses. Express makes an object of `a[b]=c`, and a list of a repeated key. */
export function parseChoices({ query }: Request): Choices {
  return parseBody(choices, query);
}
