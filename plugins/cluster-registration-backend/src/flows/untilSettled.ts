import { ConflictError } from '@backstage/errors';

// Each attempt that fails means that another request made progress.
const MAX_ATTEMPTS = 6;

/** Repeats an attempt, which refreshes the index and plans afresh, for as long as it answers nothing. */
export async function untilSettled<T>(
  attempt: () => Promise<T | undefined>,
): Promise<T> {
  for (let count = 0; count < MAX_ATTEMPTS; count++) {
    const result = await attempt();
    if (result) {
      return result;
    }
  }
  throw new ConflictError(
    'The repository kept changing while the request was being carried out. Try again.',
  );
}
