import { z } from 'zod/v3';
import { parseBody } from './parseBody';

const choices = z
  .object({
    target: z.string(),
    profile: z.string(),
    namespace: z.string(),
    after: z.string(),
    refresh: z.string(),
  })
  .partial();

/** What a route's query chooses. Express makes an object of `a[b]=c`, and a list of a repeated key. */
export function parseChoices(query: unknown): z.infer<typeof choices> {
  return parseBody(choices, query);
}
