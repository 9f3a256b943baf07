import { createHash } from 'node:crypto';

/** Short enough for a form to carry, and long enough that two previews do not share one. */
export function digestOf(shown: unknown): string {
  return createHash('sha256')
    .update(JSON.stringify(shown))
    .digest('hex')
    .slice(0, 16);
}
