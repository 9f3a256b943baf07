import { isError } from '@backstage/errors';

/** `fetch` says only "fetch failed", and keeps the reason in `cause`. */
export function reasonOf(error: unknown): string {
  if (!isError(error)) {
    return String(error);
  }
  return error.cause
    ? reasonOf(error.cause)
    : error.message || String(error.code);
}
